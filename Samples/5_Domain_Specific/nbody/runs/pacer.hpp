#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "nbody/solver/solver.hpp"

namespace nbody {

// Takes steps in batches: long enough to keep a GPU busy, short enough to see a signal soon.
class Pacer {
 public:
  // `stepper` is a Solver, or anything else with its advance().
  template <class Stepper>
  Pacer(Stepper& stepper, Team& team)
      : advance_(std::bind_front(&Stepper::advance, &stepper)), team_(team) {}

  // Takes from 1 to `most` steps, and returns how many.
  std::int64_t advance(const Stepping& stepping, std::int64_t most) {
    constexpr double BatchMs = 200;
    const std::int64_t steps = std::min(batch_, most);
    const double ms = team_.leaders(advance_(stepping, steps));  // All must batch alike.
    batch_ = static_cast<std::int64_t>(std::clamp(BatchMs * steps / std::max(ms, 1e-6), 1.0, 1e5));
    device_ms_ += ms;
    return steps;
  }

  // The device's time on steps since this was last called.
  double take_ms() { return std::exchange(device_ms_, 0); }

 private:
  std::function<double(const Stepping&, std::int64_t)> advance_;
  Team& team_;
  std::int64_t batch_ = 1;
  double device_ms_ = 0;
};

// Has a solver report its progress within slow steps for as long as this exists.
class Watch {
 public:
  Watch(Solver& solver, OnProgress on_progress) : solver_(solver) {
    solver.watch(std::move(on_progress));
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() {
    solver_.watch([](double) {});
  }

 private:
  Solver& solver_;
};

// Counting N x N a step, as every N-body benchmark does.
inline double billion_interactions_per_second(std::int64_t bodies, std::int64_t steps, double ms) {
  return steps == 0 ? 0 : 1e-6 * bodies * bodies * steps / ms;
}

}  // namespace nbody
