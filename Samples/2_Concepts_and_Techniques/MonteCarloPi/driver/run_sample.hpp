#pragma once

#include <rungs/command_line.hpp>
#include <rungs/report.hpp>

#include "MonteCarloPi/driver/options.hpp"

namespace rungs::pi {

// The whole of a Monte Carlo Pi program: flags, device, estimate, report and check.
void run_sample(const CommandLine& line, Report& report, const Method& method);

}  // namespace rungs::pi
