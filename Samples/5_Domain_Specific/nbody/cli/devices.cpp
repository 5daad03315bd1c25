#include "nbody/cli/devices.hpp"

#include <rungs/choose_device.hpp>

namespace nbody {
namespace {

using rungs::Device;
using Kind = rungs::DeviceRequest::Kind;

bool names_several(const DeviceOptions& options) {
  return options.all || options.count || !options.named.empty();
}

std::vector<Device> listed_gpus(const DeviceOptions& options) {
  std::vector<Device> gpus = rungs::list_gpus();
  const std::size_t count = options.count.value_or(gpus.size());
  if (count > gpus.size())
    rungs::fail("-numdevices asks for {} GPUs, and this machine has {}", count, gpus.size());
  gpus.resize(count);
  if (options.named.empty()) return gpus;
  std::vector<Device> named;
  named.reserve(options.named.size());
  for (const int index : options.named) named.push_back(rungs::numbered_gpu(gpus, index));
  return named;
}

// The members on one machine take its GPUs in turn.
Device device_of_member(const DeviceOptions& options, const Team& team) {
  const Kind kind = options.request.kind;
  if (!names_several(options) && (kind == Kind::Cpu || kind == Kind::NumberedGpu))
    return rungs::choose_device(options.request);
  try {
    const std::vector<Device> gpus = listed_gpus(options);
    return rungs::choose_device(
        {Kind::NumberedGpu, gpus[team.place_on_machine() % gpus.size()].index});
  } catch (const rungs::Error&) {
    if (kind != Kind::GpuElseCpu || names_several(options)) throw;
    return rungs::choose_device(options.request);
  }
}

}  // namespace

std::vector<Device> choose_devices(const DeviceOptions& options, Team& team) {
  if (team.size() == 1)
    return names_several(options) ? listed_gpus(options)
                                  : std::vector{rungs::choose_device(options.request)};
  const Device device = device_of_member(options, team);
  const bool some_gpu = team.any(device.is_gpu());
  if (team.any(!device.is_gpu()) && some_gpu)
    rungs::fail(
        "some ranks have a GPU and some have none.\nAdd -cpu, or start ranks only where there are "
        "GPUs.");
  team.weigh(device.is_gpu() ? device.lane_instructions_per_second : 1);
  return {device};
}

}  // namespace nbody
