#include "settings.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <string_view>

#include "api_call.hpp"

namespace rungs::emulator {
namespace {

constexpr int MaxDeviceCount = 64;

// Parses comma-separated integers. An item that is not an integer in [min, max] gives nullopt.
std::vector<std::optional<int>> parse_list(std::string_view text, int min, int max) {
  std::vector<std::optional<int>> values;
  for (const auto item : std::views::split(text, ',')) {
    int value = 0;
    const auto [end, error] = std::from_chars(item.begin(), item.end(), value);
    const bool is_valid = error == std::errc() && end == item.end() && value >= min && value <= max;
    values.push_back(is_valid ? std::optional(value) : std::nullopt);
  }
  return values;
}

// Returns item `index` of the list in `variable`. The last item applies to all later indices.
int read_item(const char* variable, std::size_t index, int default_value, int min, int max) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == 0) return default_value;
  const auto values = parse_list(text, min, max);
  if (!std::ranges::all_of(values, &std::optional<int>::has_value))
    abort_with("invalid %s=%s: expected integers in [%d, %d]", variable, text, min, max);
  return values[std::min(index, values.size() - 1)].value_or(default_value);
}

DeviceSettings read_device(int index) {
  constexpr int MaxMib = DeviceMemoryBytes >> 20;
  const std::size_t free_mib = read_item("RUNGS_EMULATED_FREE_MIB", index, MaxMib, 0, MaxMib);
  return {.physical_index = index,
          .multiprocessor_count = read_item("RUNGS_EMULATED_MULTIPROCESSORS", index, 2, 1, 1024),
          .free_bytes = free_mib << 20,
          .supports_peer_access = read_item("RUNGS_EMULATED_PEER_ACCESS", index, 1, 0, 1) == 1,
          .is_prohibited = read_item("RUNGS_EMULATED_PROHIBITED", index, 0, 0, 1) == 1};
}

}  // namespace

std::vector<DeviceSettings> read_visible_devices() {
  const int device_count = read_item("RUNGS_EMULATED_GPUS", 0, 1, 0, MaxDeviceCount);
  std::vector<DeviceSettings> devices;
  if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
    // As in CUDA, the list ends at its first invalid item.
    for (const std::optional<int> index : parse_list(visible, 0, device_count - 1)) {
      if (!index) break;
      devices.push_back(read_device(*index));
    }
  } else {
    for (int index = 0; index < device_count; ++index) devices.push_back(read_device(index));
  }
  return devices;
}

ThreadOrder read_thread_order() {
  const char* text = std::getenv("RUNGS_EMULATED_ORDER");
  const std::string_view order = text == nullptr ? "" : text;
  if (order.empty() || order == "forward") return ThreadOrder::Forward;
  if (order == "reverse") return ThreadOrder::Reverse;
  abort_with("invalid RUNGS_EMULATED_ORDER=%s: expected forward or reverse", text);
}

}  // namespace rungs::emulator
