// Device selection and skips for the unit tests that run kernels.
#pragma once

#include <gtest/gtest.h>

#include <rungs/device.hpp>
#include <vector>

namespace rungs::test {

// A GPU if there is one, else the CPU.
const Device& best_device();

// Returns `count` GPUs, which repeat if the machine has fewer.
std::vector<Device> cycle_gpus(int count);

// Marks the running test as a GPU test in its XML report, and returns whether there is a GPU.
bool register_gpu_test();

// For problem sizes that would take minutes in the emulator.
template <class Size>
Size select_size(const Size& on_hardware, const Size& in_emulator) {
  return best_device().is_emulated ? in_emulator : on_hardware;
}

}  // namespace rungs::test

#define SKIP_WITHOUT_GPU() \
  if (!rungs::test::register_gpu_test()) GTEST_SKIP() << "no GPU"

// doc/emulator.md lists each test that uses this.
#define SKIP_WITHOUT_HARDWARE(reason) \
  SKIP_WITHOUT_GPU();                 \
  if (rungs::test::best_device().is_emulated) GTEST_SKIP() << "needs a real GPU: " << (reason)
