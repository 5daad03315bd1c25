// Runs the threads of one block as fibers. The next thread is always the lowest ready one, or the
// highest in reverse order, and it runs until it must wait. So each warp gets as far ahead of the
// others as the barriers permit, and each lane as far as the warp collectives permit.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "emulator/launch.hpp"
#include "settings.hpp"

namespace rungs::emulator {

inline std::uint64_t count_elements(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

// One exists at a time, under the runtime's lock. It refers to its arguments.
class RunningKernel {
 public:
  RunningKernel(const Launch& launch, const std::function<void()>& thread_body, ThreadOrder order);
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();

  void run_block(std::uint64_t linear_block_index) const;
};

// For error messages: "host code", or the kernel with its block and thread.
std::string describe_running_code();

}  // namespace rungs::emulator
