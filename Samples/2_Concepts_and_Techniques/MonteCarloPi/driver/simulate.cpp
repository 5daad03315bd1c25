#include "MonteCarloPi/driver/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <rungs/arithmetic.hpp>
#include <rungs/timing.hpp>
#include <vector>

namespace rungs::pi {
namespace {

// A piece takes about this long, so that Ctrl-C is heard and no display's watchdog fires.
constexpr double PieceSeconds = 0.1;
constexpr std::uint64_t FirstPiece = std::uint64_t{1} << 24;
constexpr std::uint64_t LeastPiece = std::uint64_t{1} << 16;
constexpr std::uint64_t MostPiece = std::uint64_t{1} << 40;

// How many points of each sequence are counted before the standard error is first believed.
constexpr std::uint64_t FirstLook = 1024;

// The one sequence, or its replicates. Those take the points in turn, so they stay level.
class Sequences {
 public:
  Sequences(const Method& method, const Options& options)
      : tallies_(options.replicates.value_or(1)) {
    Job job = options.job;
    for (int index = 0; index < std::ssize(tallies_); ++index) {
      if (options.replicates) job.replicate = index;
      counters_.push_back(method.make_counter(job));
    }
  }

  std::uint64_t sims() const { return sims_; }
  const std::vector<Tally>& tallies() const { return tallies_; }

  // Counts one piece on the way to `goal` points, and sizes the next piece by its time.
  void step_towards(std::uint64_t goal) {
    const std::uint64_t size = std::min(piece_, goal - sims_);
    sims_ += size;
    const Stopwatch watch;
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
      Tally& tally = tallies_[index];
      const std::uint64_t end = (sims_ + tallies_.size() - 1 - index) / tallies_.size();
      tally = {end, tally.inside + counters_[index]->count_inside({tally.sims, end})};
    }
    if (size < piece_) return;
    const double fitting = static_cast<double>(size) * PieceSeconds / watch.seconds();
    const auto points = static_cast<std::uint64_t>(std::min<double>(fitting, MostPiece));
    piece_ = round_up(points + 1, LeastPiece * tallies_.size());
  }

 private:
  std::vector<std::unique_ptr<Counter>> counters_;
  std::vector<Tally> tallies_;
  std::uint64_t sims_ = 0;
  std::uint64_t piece_ = FirstPiece;
};

// Counts up to `goal` points, of `expected` in the whole run. False if the watcher stopped it.
bool reach(Sequences& sequences, std::uint64_t goal, double expected, const Watcher& go_on) {
  while (sequences.sims() < goal) {
    if (sequences.sims() > 0 && !go_on(static_cast<double>(sequences.sims()) / expected))
      return false;
    sequences.step_towards(goal);
  }
  return true;
}

// The goals follow from the counts alone, never the clock, so every device stops at the same point.
Ending reach_error(Sequences& sequences, Sequence sequence, double target, std::uint64_t limit,
                   const Watcher& go_on) {
  const bool pseudorandom = sequence == Sequence::Pseudorandom;
  std::uint64_t goal = std::min(FirstLook * sequences.tallies().size(), limit);
  auto expected = static_cast<double>(limit);
  while (reach(sequences, goal, expected, go_on)) {
    const Estimate estimate = estimate_from(sequences.tallies(), sequence);
    const double excess = estimate.uncertainty.value_or(Uncertainty{}).standard_error / target;
    if (excess <= 1) return Ending::Done;
    if (goal == limit) return Ending::OutOfSims;

    // The error falls as N^-1/2, or N^-3/4 for Sobol points, which are at their best at 2^k.
    const double needed = static_cast<double>(goal) * std::pow(excess, pseudorandom ? 2 : 4.0 / 3);
    expected = std::min(needed, static_cast<double>(limit));
    const auto enough = static_cast<std::uint64_t>(expected * 1.0001) + 1;
    goal = std::min(pseudorandom ? std::min(enough, 16 * goal) : 2 * goal, limit);
    expected = std::max(expected, static_cast<double>(goal));
  }
  return Ending::Interrupted;
}

}  // namespace

Result simulate(const Method& method, const Options& options, const Watcher& go_on) {
  const std::uint64_t sims = options.job.sims;
  Result result;
  std::vector<Tally> tallies;
  const Stopwatch watch;
  {
    Sequences sequences(method, options);
    if (options.target_error)
      result.ending = reach_error(sequences, method.sequence, *options.target_error, sims, go_on);
    else if (!reach(sequences, sims, static_cast<double>(sims), go_on))
      result.ending = Ending::Interrupted;
    tallies = sequences.tallies();
  }
  result.time_ms = watch.ms();
  result.estimate = estimate_from(tallies, method.sequence);
  return result;
}

}  // namespace rungs::pi
