// The emulated devices and their limits, which are those of compute capability 7.5.
#pragma once

#include <cstddef>
#include <set>

#include "settings.hpp"

namespace rungs::emulator {

constexpr int MaxThreadsPerBlock = 1024;
constexpr int MaxThreadsPerMultiprocessor = 1024;
constexpr int MaxBlocksPerMultiprocessor = 16;
constexpr std::size_t MaxSharedBytesPerBlock = 48 << 10;

struct Device {
  int index;
  DeviceSettings settings;
  std::size_t allocated_bytes = 0;
  std::set<int> enabled_peers = {};  // The devices whose memory this one's kernels may access.
};

// These two end the API call if the device does not exist. The second also does if it is
// prohibited.
Device& get_device(int index);
Device& get_current_device();

}  // namespace rungs::emulator
