// Repeats the same steps from the same state. A sound device gives the same bits every round.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <rungs/timing.hpp>
#include <string>

#include "nbody/runs/check.hpp"

namespace nbody {

struct BurnPlan {
  Stepping stepping;
  std::int64_t steps = 10;  // In a round.
  double seconds = 0;       // There are always two rounds.
  std::function<bool()> must_stop = [] { return false; };
};

struct Burn {
  std::int64_t rounds = 0;
  rungs::Spread rate;  // Billions of interactions a second, over the rounds.
  std::string state_hash;
  Check forces;  // After the first round, which all others must equal.
  std::optional<std::string> fault;
};

Burn burn(Solver& solver, const Bodies& start, const SolverConfig& config, const BurnPlan& plan);

// Each of the config's GPUs by itself, all at once; or the CPU.
std::vector<Burn> burn_each(const Bodies& start, const SolverConfig& config, const BurnPlan& plan);

}  // namespace nbody
