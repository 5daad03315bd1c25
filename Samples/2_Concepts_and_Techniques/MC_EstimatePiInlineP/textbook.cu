// Rung 1 of 2: a generator state for each thread.
// Idea:    seed one cuRAND state per thread, keep it in memory between launches, and draw x and y
//          with curand_uniform where they are needed.
// Threads: thread t owns points t, t + threads, ... So the points depend on how many threads the
//          GPU holds, and with that on the GPU and the block size.
// Limit:   seeding, which skips each state 2^67 values past its neighbour's and outlasts a small
//          job; then two words and two conversions a point. The next rung has none of these.
#include <curand_kernel.h>

#include <type_traits>

#include "MC_EstimatePiInlineP/counters.hpp"
#include "MonteCarloPi/gpu/total.cuh"
#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {
namespace {

__global__ void __launch_bounds__(MostBlockSize)
    seed_states(curandState* states, std::uint64_t seed) {
  curand_init(seed, thread_number(), 0, &states[thread_number()]);
}

template <class Real>
__device__ Real uniform(curandState& state) {
  if constexpr (std::is_same_v<Real, float>)
    return curand_uniform(&state);
  else
    return curand_uniform_double(&state);
}

template <class Real>
__global__ void __launch_bounds__(MostBlockSize)
    count_points(curandState* states, Range range, Total* total) {
  const std::uint64_t threads = gridDim.x * blockDim.x;
  const std::uint64_t thread = thread_number();
  const auto owned_before = [&](std::uint64_t end) {
    return (end + threads - 1 - thread) / threads;
  };
  const std::uint64_t points = owned_before(range.end) - owned_before(range.first);

  curandState state = states[thread];
  Total inside = 0;
#pragma unroll 10
  for (std::uint64_t i = 0; i < points; ++i) {
    const Real x = uniform<Real>(state);
    const Real y = uniform<Real>(state);
    inside += is_inside(x, y);
  }
  states[thread] = state;
  add_to_total(total, inside);
}

template <class Real>
class TextbookCounter final : public Counter {
 public:
  explicit TextbookCounter(const Job& job)
      : block_size_(job.block_size),
        blocks_(resident_blocks(count_points<Real>, block_size_, job.sims)),
        states_(blocks_ * block_size_) {
    seed_states<<<blocks_, block_size_>>>(states_.data(), job.seed);
    check_launch();
  }

  std::uint64_t count_inside(Range range) override {
    count_points<Real><<<blocks_, block_size_>>>(states_.data(), range, total_.data());
    return total_.collect();
  }

 private:
  int block_size_;
  int blocks_;
  Buffer<curandState> states_;
  DeviceTotal total_;
};

}  // namespace

std::unique_ptr<Counter> make_textbook_counter(const Job& job) {
  if (job.precision == Precision::Single) return std::make_unique<TextbookCounter<float>>(job);
  return std::make_unique<TextbookCounter<double>>(job);
}

}  // namespace rungs::pi
