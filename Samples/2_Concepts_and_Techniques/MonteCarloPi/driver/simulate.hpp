// Runs a sample's counter in short pieces, until the points or the target error are reached.
#pragma once

#include <functional>

#include "MonteCarloPi/driver/options.hpp"
#include "MonteCarloPi/model/statistics.hpp"

namespace rungs::pi {

enum class Ending { Done, Interrupted, OutOfSims };

struct Result {
  Estimate estimate;
  Ending ending = Ending::Done;
  double time_ms = 0;  // Making the counters, counting, and releasing them.
};

// Called between pieces with the fraction that is done. Returns whether to go on.
using Watcher = std::function<bool(double)>;

Result simulate(const Method& method, const Options& options, const Watcher& go_on);

}  // namespace rungs::pi
