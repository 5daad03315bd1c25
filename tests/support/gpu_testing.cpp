#include "gpu_testing.hpp"

#include <rungs/choose_device.hpp>

namespace rungs::test {

const Device& best_device() {
  static const Device device = choose_device({DeviceRequest::Kind::GpuElseCpu});
  return device;
}

std::vector<Device> cycle_gpus(int count) {
  const std::vector<Device> available = list_gpus();
  std::vector<Device> gpus(count);
  for (int i = 0; i < count; ++i) gpus[i] = available[i % available.size()];
  return gpus;
}

bool register_gpu_test() {
  ::testing::Test::RecordProperty("device", "gpu");
  if (!best_device().is_gpu()) return false;
  use_gpu(best_device());  // An earlier test may have made another GPU current.
  return true;
}

}  // namespace rungs::test
