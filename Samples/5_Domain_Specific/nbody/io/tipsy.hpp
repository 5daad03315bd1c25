#pragma once

#include <string>
#include <string_view>

#include "nbody/io/snapshot.hpp"

namespace nbody {

bool has_tipsy_header(std::string_view bytes);

// Either byte order, with or without the header's pad, with positions and velocities as floats or
// doubles, and Bonsai's second format.
Snapshot read_tipsy(std::string_view bytes);

// Standard Tipsy: big-endian floats. Bodies from no Tipsy file are written as dark matter. A file
// in Bonsai's second format stays in it, as only that has room for its ids.
std::string format_tipsy(const Snapshot& snapshot);

// Fails if floats cannot hold the system.
void require_tipsy_range(const Bodies& bodies);

}  // namespace nbody
