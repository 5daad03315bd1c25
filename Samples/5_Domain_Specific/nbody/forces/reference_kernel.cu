// Rung 1 of 3: the definition.
// Idea:    each thread adds up the pull of every body on its own, in double precision.
// Threads: thread i owns body i, and reads all the others from global memory.
// Limit:   the double-precision square root and division. The next rung uses the state's own type.
#include "nbody/forces/gpu_forces.cuh"
#include "nbody/forces/plain_pull.hpp"

namespace nbody {
namespace {

constexpr int Threads = 128;

template <class T>
__global__ void reference_forces(Sources<T> sources, Range others, Delivery delivery) {
  const int i = blockIdx.x * Threads + threadIdx.x;
  if (i < sources.count) delivery.add(i, plain_pull(sources, i, others));
}

template <class T>
class ReferenceForces final : public GpuForces<T> {
 public:
  explicit ReferenceForces(const ForceJob<T>& job)
      : sources_(job.sources),
        passes_(job.share.of(sources_.count), sources_.count, pairs_per_launch<double>(job.gpu) / 2,
                job.gpu) {}

  std::int64_t passes() const override { return passes_.count; }

  bool enqueue(std::int64_t pass, const Delivery& delivery, const Motion<T>& /*motion*/,
               cudaStream_t stream) override {
    const int blocks = rungs::ceil_div(sources_.count, Threads);
    reference_forces<<<blocks, Threads, 0, stream>>>(sources_, passes_[pass], delivery);
    rungs::check_launch();
    return false;
  }

 private:
  Sources<T> sources_;
  ColumnPasses passes_;
};

}  // namespace

template <class T>
std::unique_ptr<GpuForces<T>> make_reference_forces(const ForceJob<T>& job) {
  return std::make_unique<ReferenceForces<T>>(job);
}

template std::unique_ptr<GpuForces<float>> make_reference_forces(const ForceJob<float>&);
template std::unique_ptr<GpuForces<double>> make_reference_forces(const ForceJob<double>&);

}  // namespace nbody
