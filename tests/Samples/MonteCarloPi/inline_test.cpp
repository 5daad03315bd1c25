// The inline samples' counters against plain loops, against each other, and against statistics.
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <testing.hpp>

#include <vector_targets.hpp>
#include "MC_EstimatePiInlineP/counters.hpp"
#include "MC_EstimatePiInlineP/xorwow_lanes.hpp"
#include "MC_EstimatePiInlineQ/counters.hpp"
#include "MC_EstimatePiInlineQ/sobol_points.hpp"
#include "MonteCarloPi/driver/simulate.hpp"
#include "MonteCarloPi/model/chunks.hpp"

namespace rungs::pi {
namespace {

constexpr std::uint64_t TwoTo32 = std::uint64_t{1} << 32;
constexpr double Pi = std::numbers::pi;

// Every point at full width, with no shortcut.
std::uint64_t plain_keyed_count(const Job& job, Range range) {
  const KeyedPoints<philox> points{job.seed};
  XorwowLanes generator;
  XorwowLanes::Row words{};
  std::uint64_t inside = 0;
  for (auto index = range.first / ChunkPoints * ChunkPoints; index < range.end; ++index) {
    if (index % ChunkPoints == 0) generator.set(0, points.state_of(index / ChunkPoints));
    generator.fill(words);
    inside += index >= range.first && is_inside(points.point(index, words[0]), job.precision);
  }
  return inside;
}

std::uint64_t plain_sobol_count(const Job& job, Range range) {
  const SobolPoints points(job);
  std::uint64_t inside = 0;
  for (auto index = range.first; index < range.end; ++index)
    inside += is_inside(points.at(index), job.precision);
  return inside;
}

void expect_plain_counts_on_random_ranges(bool on_gpu) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 24; ++trial) {
    Job job;
    job.on_gpu = on_gpu;
    job.seed = trial == 0 ? 0 : random();
    job.precision = trial % 2 == 0 ? Precision::Single : Precision::Double;
    job.block_size = 32 << trial % 6;
    if (trial % 3 == 0) job.replicate = trial;
    const std::uint64_t first = trial < 4 ? TwoTo32 - 1 - trial : random() >> (14 + random() % 50);
    const Range range{first, first + 1 + random() % (trial % 4 == 3 ? 40 : 150'000)};
    EXPECT_EQ(make_inline_p_counter(job)->count_inside(range), plain_keyed_count(job, range));
    EXPECT_EQ(make_inline_q_counter(job)->count_inside(range), plain_sobol_count(job, range));
  }
}

TEST(Inline, TheCpuCountsWhatAPlainLoopDoes) {
  test::on_every_vector_target([] { expect_plain_counts_on_random_ranges(false); });
}

TEST(Inline, TheGpuCountsWhatAPlainLoopDoes) {
  SKIP_WITHOUT_GPU();
  expect_plain_counts_on_random_ranges(true);
}

TEST(Inline, GpuAndCpuAgreeAtAwkwardSizesAndEveryBlockSize) {
  SKIP_WITHOUT_GPU();
  const std::uint64_t largest = test::select_size<std::uint64_t>(TwoTo32, 1 << 22) + 5;
  for (const auto make_counter : {make_inline_p_counter, make_inline_q_counter})
    for (const Precision precision : {Precision::Single, Precision::Double})
      for (const std::uint64_t sims : {1UL, 33UL, 1'000'001UL, largest}) {
        Job job;
        job.precision = precision;
        const std::uint64_t on_cpu = make_counter(job)->count_inside({0, sims});
        job.on_gpu = true;
        for (job.block_size = 32; job.block_size <= 1024; job.block_size *= 2)
          EXPECT_EQ(make_counter(job)->count_inside({0, sims}), on_cpu) << sims;
      }
}

TEST(Inline, TheTextbookRungCarriesItsStatesFromLaunchToLaunch) {
  SKIP_WITHOUT_GPU();
  Job job;
  job.on_gpu = true;
  job.kernel = Kernel::Textbook;
  job.sims = 1'000'001;
  for (job.block_size = 32; job.block_size <= 1024; job.block_size *= 32)
    for (const Precision precision : {Precision::Single, Precision::Double}) {
      job.precision = precision;
      const std::uint64_t whole = make_inline_p_counter(job)->count_inside({0, job.sims});
      EXPECT_NEAR(Tally({job.sims, whole}).estimate(), Pi, 0.01);
      const auto counter = make_inline_p_counter(job);
      const std::uint64_t start = counter->count_inside({0, 333'333});
      EXPECT_EQ(start + counter->count_inside({333'333, job.sims}), whole);
    }
}

TEST(Inline, SobolPointsPast2To32AreNewInSinglePrecisionToo) {
  for (const std::uint64_t index : {0, 1, 12'345}) {
    // Gray code makes these two the pair that share the top 32 bits of x.
    const Point early = sobol(index);
    const Point late = sobol(2 * TwoTo32 - 1 - index);
    EXPECT_EQ(early.x >> 32, late.x >> 32);
    EXPECT_NE(early.y >> 32, late.y >> 32);
  }
}

double standardised_error(std::uint64_t sims, std::uint64_t inside) {
  return (Tally{sims, inside}.estimate() - Pi) / independent_standard_error(sims);
}

// Each limit is passed by a true normal sample at least 999 times in 1,000.
void expect_standard_normal(std::vector<double> errors) {
  const auto n = static_cast<double>(errors.size());
  const auto mean_product = [&](int lag) {
    return std::inner_product(errors.begin() + lag, errors.end(), errors.begin(), 0.0) / n;
  };
  EXPECT_NEAR(std::reduce(errors.begin(), errors.end()) / n, 0, 3.3 / std::sqrt(n));
  EXPECT_NEAR(mean_product(0), 1, 3.3 * std::sqrt(2 / n));
  EXPECT_NEAR(mean_product(1), 0, 3.3 / std::sqrt(n));

  std::ranges::sort(errors);
  double kolmogorov_smirnov = 0;
  for (int rank = 0; rank < std::ssize(errors); ++rank) {
    const double normal = std::erfc(-errors[rank] / std::numbers::sqrt2) / 2;
    kolmogorov_smirnov = std::max(kolmogorov_smirnov, std::abs(normal - (rank + 0.5) / n));
  }
  EXPECT_LT(kolmogorov_smirnov, 1.95 / std::sqrt(n));
}

std::vector<double> errors_over_a_thousand_seeds(Job job) {
  std::vector<double> errors;
  for (job.seed = 0; job.seed < 1000; ++job.seed)
    errors.push_back(
        standardised_error(job.sims, make_inline_p_counter(job)->count_inside({0, job.sims})));
  return errors;
}

TEST(Inline, ErrorsOverSeedsAreStandardNormal) {
  Job job;
  job.sims = 200'000;
  expect_standard_normal(errors_over_a_thousand_seeds(job));
}

TEST(Inline, ErrorsOverSeedsAreStandardNormalAtABillionPoints) {
  SKIP_WITHOUT_HARDWARE("1e12 points");
  Job job;
  job.on_gpu = true;
  job.sims = 1'000'000'000;
  expect_standard_normal(errors_over_a_thousand_seeds(job));
}

// Points of one chunk that leant on each other would show as a variance other than 1.
TEST(Inline, ErrorsOverStretchesOfOneSeedAreStandardNormal) {
  constexpr std::uint64_t Stretch = 16 * ChunkPoints;
  const auto counter = make_inline_p_counter({});
  std::vector<double> errors;
  for (std::uint64_t first = 0; errors.size() < 10'000; first += Stretch)
    errors.push_back(standardised_error(Stretch, counter->count_inside({first, first + Stretch})));
  expect_standard_normal(errors);
}

TEST(Inline, ReplicatesGiveAnIntervalThatHoldsPi95TimesIn100) {
  const Method method{.sequence = Sequence::Quasirandom, .make_counter = make_inline_q_counter};
  Options options;
  options.replicates = 8;
  int held = 0;
  for (options.job.seed = 0; options.job.seed < 1000; ++options.job.seed) {
    const Estimate estimate = simulate(method, options, [](double) { return true; }).estimate;
    const Uncertainty interval = estimate.uncertainty.value_or(Uncertainty{});
    held += interval.low <= Pi && Pi <= interval.high;
    EXPECT_LE(std::abs(estimate.total.estimate() - Pi), estimate.tolerance);
  }
  EXPECT_NEAR(held, 950, 25);
}

}  // namespace
}  // namespace rungs::pi
