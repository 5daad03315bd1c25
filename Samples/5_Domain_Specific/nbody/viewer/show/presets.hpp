#pragma once

#include <cstdint>

#include "nbody/viewer/options.hpp"
#include "nbody/viewer/show/show.hpp"

namespace nbody {

// Under G = 1. A preset takes the same course with any number of bodies, only more finely drawn.
Show make_preset(Preset preset, int count, std::uint64_t seed);

}  // namespace nbody
