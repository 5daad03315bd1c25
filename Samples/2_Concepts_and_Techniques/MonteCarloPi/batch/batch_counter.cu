// The batch samples' kernel.
// Idea:    cuRAND's own kernel writes the coordinates, and this one only reads and counts them.
// Threads: thread t tests points t, t + threads, ... so a warp reads neighbouring addresses.
// Limit:   memory, which every value crosses twice. The inline samples never store theirs.
#include "MonteCarloPi/batch/batch_counter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "MonteCarloPi/gpu/total.cuh"
#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {
namespace {

template <class Real>
__global__ void count_batch(const Real* __restrict__ x, const Real* __restrict__ y, unsigned points,
                            Total* total) {
  unsigned inside = 0;
#pragma unroll 4
  for (unsigned i = thread_number(); i < points; i += gridDim.x * blockDim.x)
    inside += is_inside(x[i], y[i]);
  add_to_total(total, inside);
}

template <class Real>
class GpuBatchCounter final : public Counter {
 public:
  GpuBatchCounter(int block_size, std::unique_ptr<Batches<Real>> batches, std::size_t capacity)
      : batches_(std::move(batches)),
        values_(2 * capacity),
        block_size_(block_size),
        // Eight points a thread, or a small batch is mostly warps queueing for the total.
        blocks_(resident_blocks(count_batch<Real>, block_size, ceil_div(capacity, 8))) {}

  std::uint64_t count_inside(Range range) override {
    for (std::uint64_t left = range.size(); left > 0;) {
      const std::size_t points = std::min(left, values_.size() / 2);
      Real* x = values_.data();
      batches_->fill(x, points);
      count_batch<<<blocks_, block_size_>>>(x, x + points, points, total_.data());
      left -= points;
    }
    return total_.collect();
  }

 private:
  std::unique_ptr<Batches<Real>> batches_;
  Buffer<Real> values_;
  int block_size_;
  int blocks_;
  DeviceTotal total_;
};

template <class Real>
class CpuBatchCounter final : public Counter {
 public:
  CpuBatchCounter(std::unique_ptr<Batches<Real>> batches, std::size_t capacity)
      : batches_(std::move(batches)), values_(2 * capacity) {}

  std::uint64_t count_inside(Range range) override {
    std::uint64_t inside = 0;
    for (std::uint64_t left = range.size(); left > 0;) {
      const std::size_t points = std::min(left, values_.size() / 2);
      batches_->fill(values_.data(), points);
      for (std::size_t i = 0; i < points; ++i) inside += is_inside(values_[i], values_[points + i]);
      left -= points;
    }
    return inside;
  }

 private:
  std::unique_ptr<Batches<Real>> batches_;
  std::vector<Real> values_;
};

}  // namespace

template <class Real>
std::unique_ptr<Counter> make_batch_counter(const Job& job, std::unique_ptr<Batches<Real>> batches,
                                            std::size_t capacity) {
  capacity = std::min(capacity, job.sims);
  if (!job.on_gpu) return std::make_unique<CpuBatchCounter<Real>>(std::move(batches), capacity);
  return std::make_unique<GpuBatchCounter<Real>>(job.block_size, std::move(batches), capacity);
}

template std::unique_ptr<Counter> make_batch_counter(const Job&, std::unique_ptr<Batches<float>>,
                                                     std::size_t);
template std::unique_ptr<Counter> make_batch_counter(const Job&, std::unique_ptr<Batches<double>>,
                                                     std::size_t);

}  // namespace rungs::pi
