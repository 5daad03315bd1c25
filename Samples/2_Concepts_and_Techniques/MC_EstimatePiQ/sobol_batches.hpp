// cuRAND's two-dimensional Sobol generator. Asked for 2n values, it writes the x of its next n
// points and then their y, so the batches simply follow one another.
#pragma once

#include <memory>
#include <type_traits>

#include "MonteCarloPi/batch/batch_counter.hpp"
#include "MonteCarloPi/batch/generator.hpp"

namespace rungs::pi {

template <class Real>
class SobolBatches final : public Batches<Real> {
 public:
  explicit SobolBatches(const Job& job)
      : generator_(
            std::is_same_v<Real, float> ? CURAND_RNG_QUASI_SOBOL32 : CURAND_RNG_QUASI_SOBOL64,
            job.on_gpu) {
    check_curand(curandSetQuasiRandomGeneratorDimensions(generator_, 2), "setting dimensions");
  }

  void fill(Real* values, std::size_t points) override { generator_.fill(values, 2 * points); }

 private:
  Generator generator_;
};

inline std::unique_ptr<Counter> make_batch_q_counter(const Job& job) {
  const std::size_t capacity = job.on_gpu ? std::size_t{1} << 22 : CpuBatchPoints;
  // The 32-bit generator starts over after 2^32 points, and the 64-bit one makes only doubles.
  if (job.precision == Precision::Single && job.sims <= std::uint64_t{1} << 32)
    return make_batch_counter<float>(job, std::make_unique<SobolBatches<float>>(job), capacity);
  return make_batch_counter<double>(job, std::make_unique<SobolBatches<double>>(job), capacity);
}

}  // namespace rungs::pi
