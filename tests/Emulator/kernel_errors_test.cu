// Errors inside kernels that the emulator must expose.
#include <cmath>
#include <cstdlib>

#include "kernel_testing.cuh"

namespace rungs::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsNan;

constexpr const char* OutOfBounds = "emulator: out-of-bounds|AddressSanitizer: use-after-poison";

class KernelError : public testing::Test {
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

template <class... Parameters, class... Arguments>
void run_block(void (*kernel)(Parameters...), int thread_count, Arguments... arguments) {
  kernel<<<1, thread_count, 16>>>(arguments...);
  check(cudaDeviceSynchronize(), "running a kernel");
}

__global__ void read_before_write(float* values) {
  __shared__ float static_value;
  extern __shared__ float dynamic_values[];
  values[2 * blockIdx.x] = static_value;
  values[2 * blockIdx.x + 1] = dynamic_values[3];
  static_value = dynamic_values[3] = 1;
}

TEST_F(KernelError, FreshMemoryIsPoisoned) {
  EXPECT_THAT(download(Buffer<double>(3)), Each(IsNan()));
  EXPECT_THAT(download(Buffer<float>(3, Memory::MappedHost)), Each(IsNan()));
  const Buffer<float> values(4);
  check(cudaMemsetAsync(values.data(), 0, values.bytes()), "clearing a buffer");
  read_before_write<<<2, 1, 16>>>(values.data());
  EXPECT_THAT(download(values), Each(IsNan()));
}

__global__ void record_order(int* log) {
  log[1 + atomicAdd(log, 1)] = 10 * blockIdx.x + threadIdx.x;
}

TEST_F(KernelError, ThreadsAndBlocksRunInEitherOrder) {
  const auto run_in_order = [](const char* order) {
    setenv("RUNGS_EMULATED_ORDER", order, 1);
    const Buffer<int> log(5);
    fill_array<<<1, 1>>>(log.data(), 0);
    record_order<<<2, 2>>>(log.data());
    return download(log);
  };
  EXPECT_THAT(run_in_order("forward"), ElementsAre(4, 0, 1, 10, 11));
  EXPECT_THAT(run_in_order("reverse"), ElementsAre(4, 11, 10, 1, 0));
  EXPECT_DEATH(run_in_order("random"), "RUNGS_EMULATED_ORDER=random: expected forward or reverse");
}

__global__ void swap_with_neighbor(int* values, bool has_barrier) {
  __shared__ int slots[2];
  slots[threadIdx.x] = 5;
  if (has_barrier) __syncwarp();
  values[threadIdx.x] = slots[threadIdx.x ^ 1];
}

TEST_F(KernelError, LanesDoNotRunInLockstep) {
  const Buffer<int> values(2);
  run_block(swap_with_neighbor, 2, values.data(), true);
  EXPECT_THAT(download(values), Each(5));
  run_block(swap_with_neighbor, 2, values.data(), false);
  EXPECT_THAT(download(values), testing::UnorderedElementsAre(5, -1));
}

__global__ void exit_before_barrier() {
  if (threadIdx.x < 40) __syncthreads();
}

__global__ void wait_at_two_barriers() {
  if (threadIdx.x < 32) __syncthreads();
  if (threadIdx.x >= 32) __syncthreads();
}

__global__ void call_two_collectives() {
  if (threadIdx.x < 16)
    __syncwarp();
  else
    __ballot_sync(0xffffffff, 1);
}

__global__ void omit_own_lane() { __syncwarp(1); }

TEST_F(KernelError, DivergentBarriersAbort) {
  EXPECT_DEATH(run_block(exit_before_barrier, 64),
               "divergent barrier at .*kernel_errors_test.cu:[0-9]+: 24 of the 64 threads");
  EXPECT_DEATH(run_block(wait_at_two_barriers, 64), "divergent barrier: this thread waits at");
  EXPECT_DEATH(run_block(call_two_collectives, 32), "divergent warp collective in warp 0");
  EXPECT_DEATH(run_block(omit_own_lane, 2), "lane 1 calls a warp collective whose mask");
}

__global__ void write_element(int* array, int index) { array[index] = 1; }

TEST_F(KernelError, OutOfBoundsGlobalWritesAbort) {
  for (const Memory memory : {Memory::Device, Memory::MappedHost}) {
    const Buffer<int> array(10, memory);
    run_block(write_element, 1, array.data(), 9);
    for (const int index : {10, -1, 64, -500, 100'000, -100'000})
      EXPECT_DEATH(run_block(write_element, 1, array.data(), index), OutOfBounds) << index;
  }
}

__global__ void read_shared_element(int* result, int static_index, int dynamic_index) {
  __shared__ int static_array[3];
  extern __shared__ int dynamic_array[];
  *result = *(static_array + static_index) ^ dynamic_array[dynamic_index];
}

TEST_F(KernelError, OutOfBoundsSharedReadsAbort) {
  const Buffer<int> result(1);
  run_block(read_shared_element, 1, result.data(), 2, 3);
  EXPECT_DEATH(run_block(read_shared_element, 1, result.data(), 3, 0),
               "offset 12 of shared variable static_array|runtime error");
  EXPECT_DEATH(run_block(read_shared_element, 1, result.data(), 0, 4),
               "offset 16 of dynamic shared memory");
}

__global__ void __launch_bounds__(64, 2) declare_all_shared_memory() {
  __shared__ char bytes[48 << 10];
  bytes[0] = 1;
}

TEST_F(KernelError, PerKernelLimitsAbort) {
  EXPECT_DEATH(run_block(declare_all_shared_memory, 65),
               "65 threads, and __launch_bounds__ permits");
  EXPECT_DEATH(run_block(declare_all_shared_memory, 64), "49168 bytes of shared memory");
}

TEST_F(KernelError, HostAndDevicePointersAreNotInterchangeable) {
  int host_value = 0;
  EXPECT_DEATH(run_block(write_element, 1, &host_value, 0), "neither device nor pinned memory");
  const Buffer<int> array(1);
  EXPECT_DEATH(*static_cast<volatile int*>(array.data()) = 1, "illegal access.*in host code");
}

}  // namespace
}  // namespace rungs::test
