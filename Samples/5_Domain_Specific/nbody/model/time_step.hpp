#pragma once

#include "nbody/model/bodies.hpp"

namespace nbody {

// A step that resolves the quickest orbit and the closest fly-by among the bodies as they are now,
// judged from a sample of a large system. It is a power of two, so round times are whole steps.
double derive_time_step(const Bodies& bodies, double gravitational_constant);

// The benchmark's and the window's step: 0.016, unless the system's units make nonsense of that.
double classic_time_step(const Bodies& bodies, double gravitational_constant);

}  // namespace nbody
