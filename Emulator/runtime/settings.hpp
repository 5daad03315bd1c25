// The RUNGS_EMULATED_* environment variables. An invalid value aborts.
#pragma once

#include <cstddef>
#include <vector>

namespace rungs::emulator {

constexpr std::size_t DeviceMemoryBytes = std::size_t{4} << 30;

struct DeviceSettings {
  int physical_index;  // Before CUDA_VISIBLE_DEVICES renumbers the devices.
  int multiprocessor_count;
  std::size_t free_bytes;
  bool supports_peer_access;
  bool is_prohibited;
};

std::vector<DeviceSettings> read_visible_devices();

enum class ThreadOrder { Forward, Reverse };

ThreadOrder read_thread_order();

}  // namespace rungs::emulator
