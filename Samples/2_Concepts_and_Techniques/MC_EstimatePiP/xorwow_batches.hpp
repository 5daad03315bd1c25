// Of the first 2N values of cuRAND's XORWOW, x is the first N and y the rest. When they do not fit
// in the buffer together, a second generator starts N values in, and the two move in step.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "MonteCarloPi/batch/batch_counter.hpp"
#include "MonteCarloPi/batch/generator.hpp"

namespace rungs::pi {

template <class Real>
class XorwowBatches final : public Batches<Real> {
 public:
  explicit XorwowBatches(const Job& job) : job_(job), x_(seeded()) {
    // Started now, the seeding kernel runs while the host allocates the buffer.
    check_curand(curandGenerateSeeds(x_), "seeding");
  }

  void fill(Real* values, std::size_t points) override {
    if (points == job_.sims) return x_.fill(values, 2 * points);
    if (!y_) y_ = past_every_x(values, points);
    x_.fill(values, points);
    y_->fill(values + points, points);
  }

 private:
  Generator seeded() const {
    Generator generator(CURAND_RNG_PSEUDO_XORWOW, job_.on_gpu);
    check_curand(curandSetPseudoRandomGeneratorSeed(generator, job_.seed), "seeding");
    return generator;
  }

  // cuRAND interleaves 4,096 streams. Its offset counts 32-bit words, two to a double, and means
  // what one would expect only for whole rounds of the streams. The rest is drawn and dropped.
  Generator past_every_x(Real* scratch, std::size_t room) const {
    constexpr std::uint64_t Streams = 4096;
    constexpr std::uint64_t WordsEach = sizeof(Real) / sizeof(std::uint32_t);
    Generator generator = seeded();
    check_curand(curandSetGeneratorOffset(generator, job_.sims / Streams * Streams * WordsEach),
                 "skipping ahead");
    for (std::size_t left = job_.sims % Streams; left > 0; left -= std::min(left, room))
      generator.fill(scratch, std::min(left, room));
    return generator;
  }

  Job job_;
  Generator x_;
  std::optional<Generator> y_;
};

inline std::unique_ptr<Counter> make_batch_p_counter(const Job& job) {
  // On a GPU, seeding the second generator costs more than a buffer this large.
  const std::size_t capacity = job.on_gpu ? std::size_t{1} << 24 : CpuBatchPoints;
  if (job.precision == Precision::Single)
    return make_batch_counter<float>(job, std::make_unique<XorwowBatches<float>>(job), capacity);
  return make_batch_counter<double>(job, std::make_unique<XorwowBatches<double>>(job), capacity);
}

}  // namespace rungs::pi
