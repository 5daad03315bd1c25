#include "nbody/viewer/draw/body_buffers.hpp"

#if RUNGS_HAVE_CUDA
#include <cuda_gl_interop.h>

#include <rungs/cuda.hpp>
#endif

namespace nbody {
namespace {

// Memory that the solver can write: a GPU's kernel reaches the host's only if it is pinned.
std::shared_ptr<Point<float>> allocate_on_host(int count, [[maybe_unused]] bool for_gpu) {
#if RUNGS_HAVE_CUDA
  if (for_gpu) {
    const auto pinned =
        std::make_shared<rungs::Buffer<Point<float>>>(count, rungs::Memory::MappedHost);
    return {pinned, pinned->data()};
  }
#endif
  const auto plain = std::make_shared<std::vector<Point<float>>>(count);
  return {plain, plain->data()};
}

}  // namespace

BodyBuffers::BodyBuffers(int count, const SolverConfig& config, bool host_copy)
    : count_(count), gpu_(config.gpus.empty() ? -1 : config.gpus[0].index) {
  static_assert(sizeof(Point<float>) == 4 * sizeof(float) && sizeof(Light) == 4 * sizeof(float));
  glBindVertexArray(layout_);
  for (const GLuint attribute : {0, 1}) {
    glBindBuffer(GL_ARRAY_BUFFER, attribute == 0 ? positions_ : lights_);
    glBufferData(GL_ARRAY_BUFFER, count * sizeof(Light), nullptr, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(attribute);
  }
  gl::check("making room for the bodies");

  if (gpu_ < 0) {
    why_not_shared_ = "the simulation is on the CPU";
  } else if (host_copy) {
    why_not_shared_ = "-hostcopy was given";
  } else {
    share();
  }
  if (!shared()) host_points_ = allocate_on_host(count, gpu_ >= 0);
}

// CUDA refuses under WSL, and when another maker's driver draws the window.
void BodyBuffers::share() {
#if RUNGS_HAVE_CUDA
  rungs::check(cudaSetDevice(gpu_), "opening a GPU");
  cudaGraphicsResource* resource = nullptr;
  const cudaError_t status =
      cudaGraphicsGLRegisterBuffer(&resource, positions_, cudaGraphicsRegisterFlagsWriteDiscard);
  if (status == cudaSuccess) {
    resource_.reset(resource, cudaGraphicsUnregisterResource);
    return;
  }
  cudaGetLastError();  // Or the next launch would report it.
  glGetError();
  why_not_shared_ =
      std::string("CUDA cannot share a buffer with this OpenGL: ") + cudaGetErrorString(status);
#endif
}

// While the buffer is mapped it is CUDA's, and a kernel writes it like any other array.
void BodyBuffers::write_shared([[maybe_unused]] Solver& solver) {
#if RUNGS_HAVE_CUDA
  using rungs::check;
  cudaGraphicsResource* resource = resource_.get();
  check(cudaSetDevice(gpu_), "opening a GPU");
  check(cudaGraphicsMapResources(1, &resource), "mapping OpenGL's buffer");
  // Mapping waits for OpenGL in the default stream, and the solver's streams do not wait for that.
  check(cudaStreamSynchronize(nullptr), "waiting for OpenGL");
  void* points = nullptr;
  std::size_t bytes = 0;
  check(cudaGraphicsResourceGetMappedPointer(&points, &bytes, resource), "mapping OpenGL's buffer");
  solver.export_points(static_cast<Point<float>*>(points), 1 / length_unit_);
  check(cudaGraphicsUnmapResources(1, &resource), "giving OpenGL its buffer back");
#endif
}

void BodyBuffers::write_through_host(Solver& solver) {
  solver.export_points(host_points_.get(), 1 / length_unit_);
  glBindBuffer(GL_ARRAY_BUFFER, positions_);
  glBufferSubData(GL_ARRAY_BUFFER, 0, count_ * sizeof(Point<float>), host_points_.get());
}

void BodyBuffers::load_lights(const Show& show) {
  length_unit_ = show.camera.radius;  // Floats cannot hold every system in the user's units.
  glBindBuffer(GL_ARRAY_BUFFER, lights_);
  glBufferSubData(GL_ARRAY_BUFFER, 0, count_ * sizeof(Light), show.lights.data());
}

void BodyBuffers::load_positions(Solver& solver) {
  if (shared()) return write_shared(solver);
  write_through_host(solver);
}

void BodyBuffers::draw() const {
  glBindVertexArray(layout_);
  glDrawArrays(GL_POINTS, 0, count_);
}

}  // namespace nbody
