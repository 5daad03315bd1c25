#pragma once

#include <rungs/report.hpp>

#include "nbody/cli/options.hpp"

namespace nbody {

// Opens the window, and returns when the user is done with it.
void run_window(const Options& options, rungs::Report& report);

}  // namespace nbody
