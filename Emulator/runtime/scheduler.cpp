#include "scheduler.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>
#include <source_location>

#include "api_call.hpp"
#include "devices.hpp"
#include "fiber.hpp"
#include "warp.hpp"

// Kernels see these as constants: see emulator/cuda_language.hpp.
uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace rungs::emulator {
namespace {

constexpr int NoThread = -1;

// Threads are identified by their linear index in the block.
struct Block {
  const char* kernel_name = nullptr;
  const std::function<void()>* thread_body = nullptr;
  ThreadOrder order = ThreadOrder::Forward;
  int thread_count = 0;

  int running_thread = NoThread;
  int live_count = 0;
  int barrier_count = 0;              // The threads that wait at __syncthreads(),
  std::source_location barrier_site;  // and where the first of them called it.
  unsigned ready_warp_mask = 0;
  std::array<Warp, MaxThreadsPerBlock / WarpSize> warps;

  // Fibers are created on demand, and reused by later blocks.
  std::array<Fiber*, MaxThreadsPerBlock> fibers = {};
  std::array<uint3, MaxThreadsPerBlock> thread_indices = {};
  Fiber* host_fiber = nullptr;
};

Block block;

uint3 unflatten_index(std::uint64_t index, dim3 size) {
  return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
          static_cast<unsigned>(index / size.x / size.y)};
}

int select_bit(unsigned mask) {
  return block.order == ThreadOrder::Forward ? std::countr_zero(mask) : std::bit_width(mask) - 1;
}

void ready_all_threads() {
  for (int warp = 0; warp * WarpSize < block.thread_count; ++warp) {
    const int lane_count = std::min(WarpSize, block.thread_count - warp * WarpSize);
    block.warps[warp].live_mask = block.warps[warp].ready_mask = ~0U >> (WarpSize - lane_count);
    block.ready_warp_mask |= 1U << warp;
  }
}

[[noreturn]] void report_deadlock() {
  block.running_thread = NoThread;
  for (int index = 0; index * WarpSize < block.thread_count; ++index) {
    const Warp& warp = block.warps[index];
    if (warp.collective_mask == 0) continue;
    abort_with(
        "divergent warp collective in warp %d of block (%u, %u, %u): the lanes of mask 0x%08x do "
        "not all call the same function with the same mask",
        index, blockIdx.x, blockIdx.y, blockIdx.z,
        warp.calls[std::countr_zero(warp.collective_mask)].mask);
  }
  abort_with(
      "divergent barrier at %s:%u: %d of the %d threads of block (%u, %u, %u) exited without "
      "reaching it",
      block.barrier_site.file_name(), block.barrier_site.line(),
      block.thread_count - block.barrier_count, block.thread_count, blockIdx.x, blockIdx.y,
      blockIdx.z);
}

// Suspends `running` and continues the next ready thread, or the host once all have exited.
[[gnu::always_inline]] inline void schedule_next(Fiber& running) {
  Fiber* next = block.host_fiber;
  if (block.ready_warp_mask != 0) {
    const int warp = select_bit(block.ready_warp_mask);
    block.running_thread = warp * WarpSize + select_bit(block.warps[warp].ready_mask);
    threadIdx = block.thread_indices[block.running_thread];
    next = block.fibers[block.running_thread];
  } else if (block.live_count > 0) {
    report_deadlock();
  }
  running.switch_to(*next);
}

// The running thread. Its warp's masks must be current before it calls yield().
struct Thread {
  unsigned index = block.running_thread;
  Warp& warp = block.warps[index / WarpSize];
  int lane = index % WarpSize;
  unsigned lane_bit = 1U << lane;

  [[gnu::always_inline]] void yield() const {
    if (warp.ready_mask == 0) block.ready_warp_mask &= ~(1U << index / WarpSize);
    schedule_next(*block.fibers[index]);
  }
};

[[noreturn]] void run_fiber() {
  const Thread thread;
  while (true) {
    (*block.thread_body)();
    --block.live_count;
    thread.warp.live_mask &= ~thread.lane_bit;
    thread.warp.ready_mask &= ~thread.lane_bit;
    // A collective does not wait for lanes that have exited.
    for_each_lane(thread.warp.collective_mask,
                  [&](int lane) { thread.warp.try_complete_collective(lane); });
    thread.yield();
  }
}

bool is_same_site(const std::source_location& a, const std::source_location& b) {
  return a.line() == b.line() && a.column() == b.column() &&
         (a.file_name() == b.file_name() || std::strcmp(a.file_name(), b.file_name()) == 0);
}

}  // namespace

RunningKernel::RunningKernel(const Launch& launch, const std::function<void()>& thread_body,
                             ThreadOrder order) {
  gridDim = launch.grid;
  blockDim = launch.block;
  block.kernel_name = launch.kernel_name;
  block.thread_body = &thread_body;
  block.order = order;
  block.thread_count = static_cast<int>(count_elements(blockDim));
  if (block.host_fiber == nullptr) block.host_fiber = new Fiber;
  for (int index = 0; index < block.thread_count; ++index) {
    block.thread_indices[index] = unflatten_index(index, blockDim);
    if (block.fibers[index] == nullptr) block.fibers[index] = new Fiber(run_fiber, index);
  }
}

RunningKernel::~RunningKernel() { block.kernel_name = nullptr; }

void RunningKernel::run_block(std::uint64_t linear_block_index) const {
  blockIdx = unflatten_index(linear_block_index, gridDim);
  block.live_count = block.thread_count;
  ready_all_threads();
  schedule_next(*block.host_fiber);
  block.running_thread = NoThread;
}

std::string describe_running_code() {
  if (block.kernel_name == nullptr) return "host code";
  if (block.running_thread == NoThread) return fmt::format("kernel {}", block.kernel_name);
  return fmt::format("kernel {}, block ({}, {}, {}), thread ({}, {}, {})", block.kernel_name,
                     blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
}

void check_launch_bounds(int max_thread_count, int /*min_block_count*/) {
  if (block.thread_count > max_thread_count)
    abort_with("the block has %d threads, and __launch_bounds__ permits %d", block.thread_count,
               max_thread_count);
}

std::uint64_t join_collective(Collective collective, unsigned mask, std::uint64_t value,
                              int selector) {
  const Thread thread;
  if ((mask & thread.lane_bit) == 0)
    abort_with("lane %d calls a warp collective whose mask 0x%08x omits it", thread.lane, mask);
  LaneCall& call = thread.warp.calls[thread.lane];
  call = {collective, mask, selector, value, 0};
  thread.warp.ready_mask &= ~thread.lane_bit;
  thread.warp.collective_mask |= thread.lane_bit;
  thread.warp.try_complete_collective(thread.lane);
  thread.yield();
  return call.result;
}

}  // namespace rungs::emulator

void __syncthreads(std::source_location call_site) {
  using namespace rungs::emulator;
  const Thread thread;
  if (block.barrier_count++ == 0) block.barrier_site = call_site;
  if (!is_same_site(call_site, block.barrier_site))
    abort_with("divergent barrier: this thread waits at %s:%u, and others at %s:%u",
               call_site.file_name(), call_site.line(), block.barrier_site.file_name(),
               block.barrier_site.line());
  thread.warp.ready_mask &= ~thread.lane_bit;
  if (block.barrier_count == block.thread_count) {
    block.barrier_count = 0;
    ready_all_threads();
  }
  thread.yield();
}
