// Working in batches must count what one call of cuRAND for all 2N values would.
#include <testing.hpp>
#include <vector>

#include "MC_EstimatePiP/xorwow_batches.hpp"
#include "MC_EstimatePiQ/sobol_batches.hpp"
#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {
namespace {

template <class Real, template <class> class Source>
void expect_batches_to_equal_one_call(bool on_gpu) {
  for (const std::uint64_t sims : {1, 33, 8192, 100'003}) {
    Job job;
    job.sims = sims;
    std::vector<Real> values(2 * sims);
    Source<Real>(job).fill(values.data(), sims);
    std::uint64_t inside = 0;
    for (std::size_t i = 0; i < sims; ++i) inside += is_inside(values[i], values[sims + i]);

    job.on_gpu = on_gpu;
    for (const std::size_t capacity : {1001, 1 << 20}) {
      job.block_size = capacity == 1001 ? 32 : 1024;
      const auto counter =
          make_batch_counter<Real>(job, std::make_unique<Source<Real>>(job), capacity);
      const std::uint64_t split = sims / 3;
      const std::uint64_t start = counter->count_inside({0, split});
      EXPECT_EQ(start + counter->count_inside({split, sims}), inside) << sims << ", " << capacity;
    }
  }
}

void expect_every_kind_to_equal_one_call(bool on_gpu) {
  expect_batches_to_equal_one_call<float, XorwowBatches>(on_gpu);
  expect_batches_to_equal_one_call<double, XorwowBatches>(on_gpu);
  expect_batches_to_equal_one_call<float, SobolBatches>(on_gpu);
  expect_batches_to_equal_one_call<double, SobolBatches>(on_gpu);
}

TEST(Batches, EqualOneCallOnTheCpu) { expect_every_kind_to_equal_one_call(false); }

TEST(Batches, EqualOneCallOnTheGpu) {
  SKIP_WITHOUT_GPU();
  expect_every_kind_to_equal_one_call(true);
}

}  // namespace
}  // namespace rungs::pi
