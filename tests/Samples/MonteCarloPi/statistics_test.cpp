#include "MonteCarloPi/model/statistics.hpp"

#include <cmath>
#include <numbers>
#include <testing.hpp>
#include <vector>

namespace rungs::pi {
namespace {

Estimate pseudorandom(Tally tally) { return estimate_from({&tally, 1}, Sequence::Pseudorandom); }
Uncertainty uncertainty_of(const Estimate& estimate) {
  return estimate.uncertainty.value_or(Uncertainty{NAN, NAN, NAN});
}

TEST(Statistics, StudentQuantilesMatchTheTables) {
  EXPECT_NEAR(student_quantile(0.95, 1), 12.7062, 1e-4);
  EXPECT_NEAR(student_quantile(0.95, 2), 4.3027, 1e-4);
  EXPECT_NEAR(student_quantile(0.95, 15), 2.1314, 1e-4);
  EXPECT_NEAR(student_quantile(0.99, 30), 2.7500, 1e-4);
  EXPECT_NEAR(student_quantile(0.95, 4095), 1.9605, 1e-4);
}

TEST(Statistics, IndependentPointsHaveTheBinomialError) {
  const Estimate estimate = pseudorandom({10'000, 8'000});
  EXPECT_DOUBLE_EQ(estimate.total.estimate(), 3.2);
  EXPECT_NEAR(uncertainty_of(estimate).standard_error, 0.016, 1e-12);
  EXPECT_NEAR(uncertainty_of(estimate).low, 3.16864, 1e-5);
  EXPECT_NEAR(uncertainty_of(estimate).high, 3.23136, 1e-5);
  EXPECT_NEAR(estimate.tolerance, 0.098531, 1e-6);
}

TEST(Statistics, EveryOutcomeOfATinyRunPassesAndAdmitsDoubt) {
  for (std::uint64_t sims = 1; sims <= 9; ++sims)
    for (std::uint64_t inside = 0; inside <= sims; ++inside) {
      const Estimate estimate = pseudorandom({sims, inside});
      EXPECT_LE(std::abs(estimate.total.estimate() - std::numbers::pi), estimate.tolerance);
      EXPECT_GT(uncertainty_of(estimate).standard_error, 0.3);
    }
}

TEST(Statistics, OneSobolSequenceClaimsNoError) {
  const std::vector<Tally> one = {{1000, 785}};
  EXPECT_FALSE(estimate_from(one, Sequence::Quasirandom).uncertainty);
}

TEST(Statistics, ReplicatesGiveTheErrorOfTheirMean) {
  const std::vector<Tally> three = {{4000, 3130}, {4000, 3140}, {4000, 3150}};
  const Uncertainty uncertainty = uncertainty_of(estimate_from(three, Sequence::Quasirandom));
  EXPECT_NEAR(uncertainty.standard_error, 0.01 / std::sqrt(3), 1e-12);
  EXPECT_NEAR(uncertainty.high, 3.14 + 4.3027 * uncertainty.standard_error, 1e-6);
}

TEST(Statistics, ManyReplicatesTightenTheCheck) {
  std::vector<Tally> tallies(1000, {1'000'000, 785'388});
  std::fill_n(tallies.begin(), 500, Tally{1'000'000, 785'408});
  const Estimate estimate = estimate_from(tallies, Sequence::Quasirandom);
  EXPECT_NEAR(estimate.tolerance / uncertainty_of(estimate).standard_error, 6.1, 0.1);
}

}  // namespace
}  // namespace rungs::pi
