#pragma once

#include <cstdint>

#include "nbody/solver/solver.hpp"

namespace nbody {

// One untimed step, then `steps` more. Returns the device's milliseconds on those.
double time_steps(Solver& solver, Team& team, const Stepping& stepping, std::int64_t steps);

}  // namespace nbody
