// The host's side of the five classic rungs. Each step copies the state to the GPU, has a kernel
// update the velocities, copies the state back, and moves the bodies on the host. All of it is
// timed.
#pragma once

#include <rungs/arithmetic.hpp>
#include <rungs/cuda.hpp>
#include <vector>

#include "miniNbody/rungs/rung.hpp"

namespace mini {

// Kernels that read global memory in their loop have __launch_bounds__(Threads, 1). Without it the
// compiler keeps to 32 registers, too few to have several loads in flight.
constexpr int Threads = 256;

// The state is 2 n vectors. Layouts differ in their width and order.
struct Records {
  using Vector = float3;
  static int position(int i, int /*n*/) { return 2 * i; }
  static int velocity(int i, int /*n*/) { return 2 * i + 1; }
};

struct Arrays {
  using Vector = float4;
  static int position(int i, int /*n*/) { return i; }
  static int velocity(int i, int n) { return n + i; }
};

template <class Vector>
__host__ __device__ void add_scaled(Vector& to, float x, float y, float z, float scale) {
  to.x += x * scale;
  to.y += y * scale;
  to.z += z * scale;
}

// Adds the pull of the body at `other` on the one at `own`. A body's pull on itself is 0 times a
// finite number, thanks to the softening.
template <class Vector>
__device__ void add_pull(float3& pull, const Vector& own, const Vector& other) {
  const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
  const float inverse = rsqrtf(fmaf(dz, dz, fmaf(dy, dy, fmaf(dx, dx, Softening2))));
  add_scaled(pull, dx, dy, dz, inverse * inverse * inverse);
}

// Fills a tile past the last body: from so far away, 1 / r^3 is exactly 0.
__device__ inline float4 position_or_nowhere(const float4* positions, int i, int n) {
  return i < n ? positions[i] : float4{0x1p60F, 0, 0, 0};
}

template <class Layout>
class HostState {
 public:
  using Vector = typename Layout::Vector;

  explicit HostState(const nbody::Bodies& bodies)
      : n(static_cast<int>(bodies.size())), vectors(2 * n) {
    for (int i = 0; i < n; ++i) {
      const nbody::Vec3 x = bodies[i].position, v = bodies[i].velocity;
      add_scaled(position(i), x.x, x.y, x.z, 1);
      add_scaled(velocity(i), v.x, v.y, v.z, 1);
    }
  }

  Vector& position(int i) { return vectors[Layout::position(i, n)]; }
  Vector& velocity(int i) { return vectors[Layout::velocity(i, n)]; }

  void read(nbody::Bodies& bodies) {
    for (int i = 0; i < n; ++i) {
      bodies[i].position = {position(i).x, position(i).y, position(i).z};
      bodies[i].velocity = {velocity(i).x, velocity(i).y, velocity(i).z};
    }
  }
  void upload(const rungs::Buffer<Vector>& state) {
    rungs::check(cudaMemcpy(state.data(), vectors.data(), state.bytes(), cudaMemcpyHostToDevice),
                 "copying in");
  }
  void download(const rungs::Buffer<Vector>& state) {
    rungs::check(cudaMemcpy(vectors.data(), state.data(), state.bytes(), cudaMemcpyDeviceToHost),
                 "copying out");
  }

  int n;
  std::vector<Vector> vectors;
};

template <class Layout>
class RoundTrip final : public Rung {
 public:
  using Vector = typename Layout::Vector;
  using Kick = void (*)(Vector* state, int n);

  RoundTrip(const nbody::Bodies& start, Kick kick)
      : host_(start), device_(2 * start.size()), kick_(kick) {}

  void take_steps(int steps) override {
    for (; steps > 0; --steps) {
      host_.upload(device_);
      kick_<<<rungs::ceil_div(host_.n, Threads), Threads>>>(device_.data(), host_.n);
      rungs::check_launch();
      host_.download(device_);
      for (int i = 0; i < host_.n; ++i) {
        const Vector v = host_.velocity(i);
        add_scaled(host_.position(i), v.x, v.y, v.z, Dt);
      }
    }
  }

  void read(nbody::Bodies& bodies) override { host_.read(bodies); }

 private:
  HostState<Layout> host_;
  rungs::Buffer<Vector> device_;
  Kick kick_;
};

}  // namespace mini
