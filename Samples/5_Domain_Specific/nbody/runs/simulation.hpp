#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "nbody/runs/recorder.hpp"

namespace nbody {

// How far to go: whole steps, and then a shorter one if that is needed to land on a time.
struct Span {
  std::int64_t steps = 0;
  double last_dt = 0;

  std::int64_t all_steps() const { return steps + (last_dt > 0 ? 1 : 0); }
};

Span span_of_time(double time, double dt);

struct SimulationPlan {
  Stepping stepping;
  Span span;
  bool refine = false;
  RunRecord record;  // At the start.
  std::function<bool()> must_stop = [] { return false; };
};

struct Simulation {
  Moment initial;
  Moment final;
  double ms = 0;  // By the clock on the wall: steps, log lines and the series.
  std::int64_t halvings = 0;

  std::int64_t steps() const { return final.step - initial.step; }
};

// It saves where it got to, also when told to stop early.
Simulation simulate(Solver& solver, const SolverConfig& config, Recorder& recorder,
                    const SimulationPlan& plan);

}  // namespace nbody
