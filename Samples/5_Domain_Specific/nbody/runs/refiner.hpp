#pragma once

#include <cstdint>

#include "nbody/solver/solver.hpp"

namespace nbody {

// With little or no softening, two bodies can come closer than any step chosen in advance resolves.
bool may_need_refining(const Bodies& bodies, double gravitational_constant, double dt);

// Takes a step again as two halves, and so on, whenever it changes the energy. What it does depends
// on the state alone, so a resumed run does the same.
class Refiner {
 public:
  Refiner(Solver& solver, Bodies bodies, const SolverConfig& config);

  double advance(const Stepping& stepping, std::int64_t steps);  // Returns milliseconds.
  std::int64_t halvings() const { return halvings_; }

 private:
  void step(const Stepping& stepping, int depth);
  bool kept_energy(const Diagnostics& after);

  Solver& solver_;
  Team& team_;
  bool fp64_;
  Bodies bodies_;  // These two are from before the step being tried.
  Diagnostics sums_;
  std::int64_t halvings_ = 0;
};

}  // namespace nbody
