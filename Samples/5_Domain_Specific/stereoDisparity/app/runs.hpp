#pragma once

#include <rungs/report.hpp>

#include "stereoDisparity/app/options.hpp"

namespace rungs::stereo {

void run_one_pair(const Options& options, Report& report);
void run_sequence(const Options& options, Report& report);

}  // namespace rungs::stereo
