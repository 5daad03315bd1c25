#pragma once

#include "nbody/solver/config.hpp"

namespace nbody {

// The solver's units, in the user's. Single precision cannot cube a parsec in metres, nor hold a
// galaxy in kilograms, so everything is brought into range first. Each unit is a power of two,
// which changes no digit: results are the same whichever units are chosen.
struct Units {
  Law law = Law::General;
  double length = 1;
  double mass = 1;
  double velocity = 1;

  double time() const { return length / velocity; }
  double acceleration() const { return velocity / time(); }
};

Units choose_units(const Bodies& bodies, const SolverConfig& config);

}  // namespace nbody
