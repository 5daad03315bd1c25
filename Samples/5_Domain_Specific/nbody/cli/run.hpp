#pragma once

#include <memory>
#include <rungs/report.hpp>

#include "nbody/cli/options.hpp"

namespace nbody {

// Every mode but the view. It fails by throwing.
void run(const Options& options, const std::shared_ptr<Team>& team, rungs::Report& report);

}  // namespace nbody
