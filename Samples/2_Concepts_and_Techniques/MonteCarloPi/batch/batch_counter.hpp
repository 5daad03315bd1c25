// Counts points that cuRAND's host API writes to memory, through one buffer of bounded size.
#pragma once

#include <cstddef>
#include <memory>

#include "MonteCarloPi/model/counter.hpp"

namespace rungs::pi {

template <class Real>
class Batches {
 public:
  virtual ~Batches() = default;

  // Writes the next points to the job's device: all their x, then all their y.
  virtual void fill(Real* values, std::size_t points) = 0;
};

// For float and double. The buffer holds at most `capacity` points.
template <class Real>
std::unique_ptr<Counter> make_batch_counter(const Job& job, std::unique_ptr<Batches<Real>> batches,
                                            std::size_t capacity);

// What the processor's cache holds: more would only cost memory.
constexpr std::size_t CpuBatchPoints = std::size_t{1} << 17;

}  // namespace rungs::pi
