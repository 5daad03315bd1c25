// How every kernel here hands back its count: one 64-bit total in device memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <rungs/arithmetic.hpp>
#include <rungs/cuda.hpp>

namespace rungs::pi {

constexpr int WarpSize = 32;
constexpr unsigned WholeWarp = 0xffffffff;
constexpr int MostBlockSize = 1024;

using Total = unsigned long long;  // atomicAdd knows no other name for 64 bits.

__device__ inline std::uint64_t thread_number() {
  return std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

// Every thread of the warp calls this. Whole numbers add up the same in any order.
template <class Count>
__device__ void add_to_total(Total* total, Count count) {
  for (int distance = WarpSize / 2; distance > 0; distance /= 2)
    count += __shfl_down_sync(WholeWarp, count, distance);
  if (threadIdx.x % WarpSize == 0) atomicAdd(total, Total{count});
}

class DeviceTotal {
 public:
  DeviceTotal() { check(cudaMemsetAsync(data(), 0, total_.bytes()), "clearing the count"); }

  Total* data() const { return total_.data(); }

  // Waits for the kernels launched since the last call, and returns what they added.
  std::uint64_t collect() {
    check_launch();
    const Total before = collected_;
    check(cudaMemcpy(&collected_, data(), total_.bytes(), cudaMemcpyDeviceToHost), "counting");
    return collected_ - before;
  }

 private:
  Buffer<Total> total_{1};
  Total collected_ = 0;
};

// For kernels whose threads stride over the points: as many blocks as the GPU holds at once, but
// no more than have work.
template <class Function>
int resident_blocks(Function kernel, int block_size, std::uint64_t points) {
  int device = 0;
  int multiprocessors = 0;
  int blocks_each = 0;
  check(cudaGetDevice(&device), "sizing a launch");
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device),
        "sizing a launch");
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, block_size, 0),
        "sizing a launch");
  return static_cast<int>(
      std::min<std::uint64_t>(multiprocessors * blocks_each, ceil_div(points, block_size)));
}

}  // namespace rungs::pi
