// What the user asked to run on, and what was found. choose_device.hpp turns one into the other.
#pragma once

#include <string>

namespace rungs {

struct DeviceRequest {
  enum class Kind { FastestGpu, NumberedGpu, GpuElseCpu, Cpu };
  Kind kind = Kind::FastestGpu;
  int index = 0;
};

struct Device {
  int index = -1;  // CUDA's number for a GPU.
  std::string name = "CPU";
  std::string uuid;
  bool is_emulated = false;  // A GPU of the emulator, which runs kernels on the CPU.
  int major = 0;
  int minor = 0;
  int multiprocessors = 0;
  double lane_instructions_per_second = 0;  // fp32 lanes times the clock: the chip's limit.
  double startup_ms = 0;                    // Starting CUDA and creating the context.
  std::string why_no_gpu;                   // Set when GpuElseCpu came down to the CPU.

  bool is_gpu() const { return index >= 0; }
};

}  // namespace rungs
