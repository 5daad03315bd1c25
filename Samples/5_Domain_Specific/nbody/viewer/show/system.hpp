#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "nbody/runs/pacer.hpp"
#include "nbody/viewer/show/show.hpp"

namespace nbody {

// A show under way, on a solver that is replaced when the softening or the precision changes.
class System {
 public:
  System(Show show, SolverConfig config, Integrator integrator, const Tuning& tuning);

  // Goes on from the present state.
  void retune(const Tuning& tuning, bool fp64);

  // Returns the device's milliseconds. `on_progress` hears of the steps done, also within a slow
  // one. If it throws, the system is of no more use.
  double advance(std::int64_t steps, const std::function<void(double)>& on_progress);

  // Brings the show's bodies up to date. Fails if one is no longer finite.
  const Bodies& read_bodies();

  const Show& show() const { return show_; }
  Parameters parameters() const { return tuned(show_.parameters, tuning_); }
  const SolverConfig& config() const { return config_; }
  std::int64_t steps() const { return steps_; }
  Solver& solver() { return *solver_; }

 private:
  void build_solver();

  Show show_;
  SolverConfig config_;
  Integrator integrator_;
  Tuning tuning_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Pacer> pacer_;
  std::int64_t steps_ = 0;
};

}  // namespace nbody
