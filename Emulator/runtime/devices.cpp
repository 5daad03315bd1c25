#include "devices.hpp"

#include <cstdio>
#include <vector>

#include "api_call.hpp"

namespace rungs::emulator {
namespace {

thread_local int current_device_index = 0;

// Like the emulator's other tables it is never destroyed, as static destructors may call CUDA.
std::vector<Device>& get_devices() {
  static auto& devices = *[] {
    auto* visible = new std::vector<Device>;
    for (const DeviceSettings& settings : read_visible_devices())
      visible->push_back({static_cast<int>(visible->size()), settings});
    return visible;
  }();
  require(!devices.empty(), cudaErrorNoDevice);
  return devices;
}

Device& open_device(int index) {
  Device& device = get_device(index);
  require(!device.settings.is_prohibited, cudaErrorDevicesUnavailable);
  return device;
}

int get_attribute(const Device& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrClockRate:
      return 100'000;  // In kHz. Samples size their launches by it, so it suits a CPU's speed.
    case cudaDevAttrMultiProcessorCount:
      return device.settings.multiprocessor_count;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio:
      return 2;
    default:
      abort_with("cudaDeviceGetAttribute: attribute %d is not emulated", attribute);
  }
}

}  // namespace

Device& get_device(int index) {
  require(index >= 0 && index < std::ssize(get_devices()), cudaErrorInvalidDevice);
  return get_devices()[index];
}

Device& get_current_device() { return open_device(current_device_index); }

}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaDriverGetVersion(int* version) {
  return run_api_call([&] { *version = CUDART_VERSION; });
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 0;
  return run_api_call([&] { *count = static_cast<int>(get_devices().size()); });
}

cudaError_t cudaGetDevice(int* index) {
  return run_api_call([&] { *index = get_device(current_device_index).index; });
}

cudaError_t cudaSetDevice(int index) {
  return run_api_call([&] { current_device_index = open_device(index).index; });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int index) {
  return run_api_call([&] {
    const DeviceSettings& settings = get_device(index).settings;
    *properties = {};
    // rungs::describe_gpu() recognizes the emulator by the first word.
    std::snprintf(properties->name, sizeof properties->name, "Emulated GPU on the CPU");
    properties->uuid.bytes[15] = static_cast<char>(settings.physical_index);
    properties->major = 7;
    properties->minor = 5;
    properties->multiProcessorCount = settings.multiprocessor_count;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int index) {
  return run_api_call([&] { *value = get_attribute(get_device(index), attribute); });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer_index, unsigned flags) {
  return run_api_call([&] {
    Device& device = get_current_device();
    require(flags == 0, cudaErrorInvalidValue);
    require(peer_index != device.index, cudaErrorInvalidDevice);
    const Device& peer = open_device(peer_index);
    require(device.settings.supports_peer_access && peer.settings.supports_peer_access,
            cudaErrorPeerAccessUnsupported);
    require(device.enabled_peers.insert(peer_index).second, cudaErrorPeerAccessAlreadyEnabled);
  });
}
