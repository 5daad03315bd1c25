// The driver, over counters whose answers are planted.
#include <cmath>
#include <numbers>
#include <testing.hpp>

#include "MonteCarloPi/driver/run_sample.hpp"
#include "MonteCarloPi/driver/simulate.hpp"

namespace rungs::pi {
namespace {

class PlantedCounter final : public Counter {
 public:
  explicit PlantedCounter(double estimate) : share_(estimate / 4) {}

  std::uint64_t count_inside(Range range) override {
    EXPECT_EQ(range.first, next_);
    next_ = range.end;
    return inside_before(range.end) - inside_before(range.first);
  }

 private:
  std::uint64_t inside_before(std::uint64_t end) const {
    return std::llround(share_ * static_cast<double>(end));
  }

  double share_;
  std::uint64_t next_ = 0;
};

Method planted(double estimate, Sequence sequence = Sequence::Pseudorandom) {
  return {.sequence = sequence,
          .make_counter = [=](const Job&) { return std::make_unique<PlantedCounter>(estimate); },
          .has_replicates = sequence == Sequence::Quasirandom};
}

void run(const Method& method, std::vector<std::string> words) {
  words.insert(words.end(), {"-cpu", "-json"});
  const CommandLine line{"MC_EstimatePiPlanted", "Planted", "1", words};
  Report report(line);
  run_sample(line, report, method);
}

constexpr double Pi = std::numbers::pi;
bool always(double /*fraction_done*/) { return true; }

TEST(Driver, TheCheckFallsAtSixStandardErrorsAtEverySize) {
  for (const Sequence sequence : {Sequence::Pseudorandom, Sequence::Quasirandom})
    for (const std::uint64_t sims : {100'000ULL, 10'000'000'000'000ULL})
      for (const double sign : {-1, 1}) {
        const double error = sign * 1.6421834 / std::sqrt(sims);
        const std::string flag = "-sims=" + std::to_string(sims);
        EXPECT_NO_THROW(run(planted(Pi + 5.9 * error, sequence), {flag}));
        EXPECT_THAT([&] { run(planted(Pi + 6.1 * error, sequence), {flag}); },
                    test::FailsWith("check failed"));
      }
}

TEST(Driver, ReplicatesThatAgreeOnAWrongValueFail) {
  const Method method = planted(Pi + 1e-5, Sequence::Quasirandom);
  EXPECT_NO_THROW(run(method, {"-sims=1e9"}));
  EXPECT_THAT([&] { run(method, {"-sims=1e9", "-replicates=16"}); },
              test::FailsWith("check failed"));
}

TEST(Driver, ReplicatesShareExactlyThePointsAskedFor) {
  Options options;
  options.replicates = 7;
  for (const std::uint64_t sims : {7ULL, 13ULL, 1'000'000'000'003ULL}) {
    options.job.sims = sims;
    EXPECT_EQ(simulate(planted(Pi, Sequence::Quasirandom), options, always).estimate.total.sims,
              sims);
  }
}

TEST(Driver, ATargetErrorUsesFewMorePointsThanItNeeds) {
  Options options;
  options.job.sims = MostSims;
  options.target_error = 1e-6;
  const Result result = simulate(planted(Pi), options, always);
  const double needed = Pi * (4 - Pi) * 1e12;
  EXPECT_EQ(result.ending, Ending::Done);
  EXPECT_GE(result.estimate.total.sims, needed);
  EXPECT_LE(result.estimate.total.sims, 1.001 * needed);
}

TEST(Driver, AStoppedRunKeepsItsEstimate) {
  Options options;
  options.job.sims = MostSims;
  const Result result = simulate(planted(Pi), options, [](double) { return false; });
  EXPECT_EQ(result.ending, Ending::Interrupted);
  EXPECT_LT(result.estimate.total.sims, MostSims);
  EXPECT_NEAR(result.estimate.total.estimate(), Pi, 1e-6);
}

}  // namespace
}  // namespace rungs::pi
