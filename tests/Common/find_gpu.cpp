// Prints the name of the GPU that the samples would choose, or exits 1. Scripts skip by it.
#include <cstdio>
#include <rungs/choose_device.hpp>

int main() {
  const rungs::Device device = rungs::choose_device({rungs::DeviceRequest::Kind::GpuElseCpu});
  std::puts(device.name.c_str());
  return device.is_gpu() ? 0 : 1;
}
