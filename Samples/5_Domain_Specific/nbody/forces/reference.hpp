#pragma once

#include <span>

#include "nbody/model/bodies.hpp"

namespace nbody {

// The accelerations of the chosen bodies under G = 1: the definition, in double precision and the
// user's own units. It shares no code with the kernels that it is used to check.
void reference_accelerations(const Bodies& bodies, std::span<const int> chosen,
                             std::span<Vec3> accelerations);

}  // namespace nbody
