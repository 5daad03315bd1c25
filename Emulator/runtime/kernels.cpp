// Validates launches, and runs the blocks of a grid one after another.
#include <algorithm>
#include <climits>
#include <cstdint>
#include <utility>

#include "api_call.hpp"
#include "block_memory.hpp"
#include "emulator/launch.hpp"
#include "guarded_buffer.hpp"
#include "memory.hpp"
#include "scheduler.hpp"
#include "streams.hpp"

namespace rungs::emulator {
namespace {

bool is_within(dim3 size, dim3 max_size) {
  return size.x >= 1 && size.y >= 1 && size.z >= 1 && size.x <= max_size.x &&
         size.y <= max_size.y && size.z <= max_size.z;
}

void validate_launch(const Launch& launch) {
  require(is_within(launch.grid, {INT_MAX, 65'535, 65'535}) &&
              is_within(launch.block, {MaxThreadsPerBlock, MaxThreadsPerBlock, 64}) &&
              count_elements(launch.block) <= MaxThreadsPerBlock,
          cudaErrorInvalidConfiguration);
  require(launch.dynamic_shared_bytes <= MaxSharedBytesPerBlock, cudaErrorInvalidValue);
}

void run_grid(const Launch& launch, const Device& device, const Operation& thread_body) {
  grant_kernel_access(device);
  const ThreadOrder order = read_thread_order();
  const RunningKernel kernel(launch, thread_body, order);
  const std::uint64_t block_count = count_elements(launch.grid);
  for (std::uint64_t i = 0; i < block_count; ++i) {
    reset_block_memory(launch.dynamic_shared_bytes);
    kernel.run_block(order == ThreadOrder::Forward ? i : block_count - 1 - i);
  }
  GuardedBuffer::check_all_canaries();
}

}  // namespace

cudaError_t enqueue_kernel(const Launch& launch, std::function<void()> thread_body) {
  return run_api_call([&] {
    const Device& device = get_current_device();
    Stream& stream = *get_stream(launch.stream);
    require(&stream.get_device() == &device, cudaErrorInvalidResourceHandle);
    validate_launch(launch);
    stream.enqueue(
        [launch, &device, body = std::move(thread_body)] { run_grid(launch, device, body); });
  });
}

}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  return run_api_call([&] {
    get_current_device();
    *attributes = {};
    attributes->maxThreadsPerBlock = MaxThreadsPerBlock;
    attributes->ptxVersion = attributes->binaryVersion = 75;
  });
}

// Registers and shared memory are not counted.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* block_count, const void* /*kernel*/, int block_size, std::size_t /*dynamic_shared_bytes*/,
    unsigned /*flags*/) {
  return run_api_call([&] {
    get_current_device();
    require(block_size > 0, cudaErrorInvalidValue);
    *block_count = std::min(MaxBlocksPerMultiprocessor, MaxThreadsPerMultiprocessor / block_size);
  });
}
