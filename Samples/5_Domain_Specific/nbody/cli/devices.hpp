#pragma once

#include <rungs/device.hpp>
#include <vector>

#include "nbody/cli/options.hpp"

namespace nbody {

// This process's GPUs, or else the CPU alone. It also tells the team how fast this member is.
std::vector<rungs::Device> choose_devices(const DeviceOptions& options, Team& team);

}  // namespace nbody
