#pragma once

#include <rungs/report.hpp>

#include "nbody/cli/options.hpp"

namespace nbody {

// Runs -screenshot and -frames, which need no display.
void take_pictures(const Options& options, rungs::Report& report);

}  // namespace nbody
