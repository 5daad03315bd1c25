#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <rungs/device.hpp>
#include <rungs/fail.hpp>
#include <rungs/timing.hpp>
#include <vector>

#if RUNGS_HAVE_CUDA
#include <rungs/cuda.hpp>
#endif

namespace rungs {

#if RUNGS_HAVE_CUDA

inline Device describe_gpu(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index), "describing a GPU");
  int kilohertz = 0;
  check(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, index), "describing a GPU");
  const int version = 10 * properties.major + properties.minor;
  const int lanes = version == 60 || (version >= 70 && version <= 80) ? 64 : 128;

  Device gpu;
  gpu.index = index;
  gpu.name = properties.name;
  gpu.is_emulated = gpu.name.starts_with("Emulated");
  gpu.uuid = "GPU";
  for (int i = 0; i < 16; ++i) {
    const bool new_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
    gpu.uuid += fmt::format("{}{:02x}", new_group ? "-" : "", properties.uuid.bytes[i] & 0xff);
  }
  gpu.major = properties.major;
  gpu.minor = properties.minor;
  gpu.multiprocessors = properties.multiProcessorCount;
  gpu.lane_instructions_per_second = 1e3 * kilohertz * lanes * gpu.multiprocessors;
  return gpu;
}

// Every GPU, in CUDA's order. Fails if there is none.
inline std::vector<Device> list_gpus() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    const auto version = [](int v) { return fmt::format("{}.{}", v / 1000, v % 1000 / 10); };
    fail(
        "no usable CUDA device: {} (driver {}, runtime {}).\n{}, or add -cpu to run on this "
        "machine's processor.",
        cudaGetErrorString(status), driver ? version(driver) : "not found", version(CUDART_VERSION),
        driver == 0                             ? "Install NVIDIA's driver"
        : status == cudaErrorInsufficientDriver ? "Update the driver"
                                                : "Check nvidia-smi and CUDA_VISIBLE_DEVICES");
  }
  std::vector<Device> gpus(count);
  for (int index = 0; index < count; ++index) gpus[index] = describe_gpu(index);
  return gpus;
}

// Makes the GPU current for this thread, creating its context the first time.
inline void use_gpu(const Device& gpu) { check(cudaSetDevice(gpu.index), "opening the GPU"); }

#else

inline std::vector<Device> list_gpus() {
  fail(
      "no usable CUDA device: this program was built without a CUDA toolkit.\n"
      "Install one and build again, or add -cpu to run on this machine's processor.");
}

inline void use_gpu(const Device& /*gpu*/) {}

#endif

inline const Device& numbered_gpu(const std::vector<Device>& gpus, int index) {
  if (index >= std::ssize(gpus))
    fail("there is no GPU {}: this machine has {}, numbered from 0", index, gpus.size());
  return gpus[index];
}

// Finds the device, and makes it current if it is a GPU.
inline Device choose_device(const DeviceRequest& request) {
  using Kind = DeviceRequest::Kind;
  Device device;
  if (request.kind == Kind::Cpu) return device;
  try {
    const Stopwatch watch;
    const std::vector<Device> gpus = list_gpus();
    Device gpu = request.kind == Kind::NumberedGpu
                     ? numbered_gpu(gpus, request.index)
                     : std::ranges::max(gpus, {}, &Device::lane_instructions_per_second);
    use_gpu(gpu);
    gpu.startup_ms = watch.ms();
    return gpu;
  } catch (const Error& error) {
    if (request.kind != Kind::GpuElseCpu) throw;
    const std::string_view text = error.what();
    device.why_no_gpu = text.substr(0, text.find('\n'));
    return device;
  }
}

}  // namespace rungs
