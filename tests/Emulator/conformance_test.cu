// Behavior that must be identical in the emulator and on a real GPU.
#include <cub/block/block_reduce.cuh>

#include "kernel_testing.cuh"

namespace rungs::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr unsigned FullMask = 0xffffffff;

class Conformance : public testing::Test {
  void SetUp() override { SKIP_WITHOUT_GPU(); }
};

__global__ void evaluate_intrinsics(unsigned* results, unsigned a, unsigned b) {
  const unsigned values[] = {__byte_perm(a, b, 0x7140),
                             __funnelshift_l(a, b, 36),
                             __vsadu4(a, b),
                             __vminu2(a, b),
                             __viaddmin_u32(a, b, 0x20000000),
                             __viaddmin_u16x2(a, b, 0x7000ffff),
                             static_cast<unsigned>(__popc(a)),
                             static_cast<unsigned>(__clz(b) + 100 * __clz(a & 1)),
                             static_cast<unsigned>(__ffs(b) + 100 * __ffs(a & 1)),
                             min(a, -1)};
  for (const unsigned value : values) *results++ = value;
}

TEST_F(Conformance, IntegerIntrinsics) {
  const Buffer<unsigned> results(10);
  evaluate_intrinsics<<<1, 1>>>(results.data(), 0xf0029004, 0x1f038008);
  EXPECT_THAT(download(results), ElementsAre(0x1f900804, 0xf038008f, 230, 0x1f038008, 0x0f06100c,
                                             0x0f05100c, 8, 3203, 4, 0xf0029004));
}

struct LaneResults {
  int indexed, up, down, exchanged, all_true, all_false;
  unsigned ballot, half_ballot;
  double wide;
};

__global__ void call_collectives(LaneResults* results) {
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  const int lane = thread % 32;
  results[thread] = {__shfl_sync(FullMask, thread, lane + 33),
                     __shfl_up_sync(FullMask, thread, 3),
                     __shfl_down_sync(FullMask, thread, 5),
                     __shfl_xor_sync(FullMask, thread, 6),
                     __all_sync(FullMask, lane + 1),
                     __all_sync(FullMask, lane != 9),
                     __ballot_sync(FullMask, lane % 4 == 1),
                     __ballot_sync(lane < 16 ? 0x0000ffff : 0xffff0000, lane % 2),
                     __shfl_sync(FullMask, thread + 0.1, 7)};
}

TEST_F(Conformance, WarpCollectives) {
  const Buffer<LaneResults> buffer(64);
  call_collectives<<<1, dim3(8, 8)>>>(buffer.data());
  const std::vector<LaneResults> results = download(buffer);
  for (int thread = 0; thread < 64; ++thread) {
    SCOPED_TRACE(thread);
    const int lane = thread % 32;
    const LaneResults& actual = results[thread];
    EXPECT_EQ(actual.indexed, thread - lane + (lane + 1) % 32);
    EXPECT_EQ(actual.up, lane < 3 ? thread : thread - 3);
    EXPECT_EQ(actual.down, lane > 26 ? thread : thread + 5);
    EXPECT_EQ(actual.exchanged, thread ^ 6);
    EXPECT_TRUE(actual.all_true && !actual.all_false);
    EXPECT_EQ(actual.ballot, 0x22222222U);
    EXPECT_EQ(actual.half_ballot, lane < 16 ? 0x0000aaaaU : 0xaaaa0000U);
    EXPECT_EQ(actual.wide, thread - lane + 7 + 0.1);
  }
}

__global__ void vote_after_exits(unsigned* ballots) {
  if (threadIdx.x % 8 >= 4) return;
  ballots[threadIdx.x / 8] = __ballot_sync(FullMask, 1);
}

TEST_F(Conformance, CollectivesDoNotWaitForExitedLanes) {
  const Buffer<unsigned> ballots(5);
  vote_after_exits<<<1, 40>>>(ballots.data());
  EXPECT_THAT(download(ballots), ElementsAre(0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0xf));
}

template <class T>
__global__ void sum_reversed(T* total, const T* /*deduced_from_mutable*/) {
  using Reduce = cub::BlockReduce<T, 96>;
  __shared__ typename Reduce::TempStorage storage;
  __shared__ T first[96], second[2][96];
  extern __shared__ int weights[];
  const int thread = threadIdx.x;
  first[thread] = thread;
  second[1][thread] = blockIdx.z;
  weights[thread] = thread % 2;
  __syncthreads();
  const T sum = Reduce(storage).Sum(first[95 - thread] * weights[thread] + second[1][0]);
  if (thread == 0) atomicAdd(total, sum);
}

TEST_F(Conformance, SharedMemoryAndAtomics) {
  const Buffer<int> total(1);
  fill_array<<<1, 1>>>(total.data(), 0);
  sum_reversed<<<dim3(2, 1, 3), 96, 96 * sizeof(int)>>>(total.data(), total.data());
  EXPECT_THAT(download(total), ElementsAre(6 * 47 * 48 + 2 * 96 * (1 + 2)));
}

TEST_F(Conformance, ArgumentsAreCopiedAtLaunch) {
  const Buffer<int> array(4);
  int value = 7;
  auto* kernel = fill_array;
  kernel<<<1, 4>>>(array.data(), value);
  kernel = nullptr;  // NOLINT(clang-analyzer-deadcode.DeadStores)
  ++value;
  EXPECT_THAT(download(array), Each(value - 1));
}

__global__ void do_nothing() {}

TEST_F(Conformance, LaunchLimits) {
  const auto launch = [](dim3 grid, dim3 block, std::size_t shared_bytes = 0) {
    do_nothing<<<grid, block, shared_bytes>>>();
    return cudaGetLastError();
  };
  EXPECT_EQ(launch(dim3(1, 65'535), 1), cudaSuccess);
  EXPECT_EQ(launch(1, dim3(16, 1, 64), 48 << 10), cudaSuccess);
  EXPECT_NE(launch(0, 1), cudaSuccess);
  EXPECT_NE(launch(1, 0), cudaSuccess);
  EXPECT_NE(launch(1, dim3(32, 33)), cudaSuccess);
  EXPECT_NE(launch(1, dim3(1, 1, 65)), cudaSuccess);
  EXPECT_NE(launch(dim3(1, 65'536), 1), cudaSuccess);
  EXPECT_NE(launch(1, 1, (48 << 10) + 1), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TEST_F(Conformance, TimingNeedsRecordedEventsWithTimingEnabled) {
  const Event start;
  const Event untimed(cudaEventDisableTiming);
  float ms = 0;
  EXPECT_EQ(cudaEventElapsedTime(&ms, start, start), cudaErrorInvalidResourceHandle);
  start.record(nullptr);
  untimed.record(nullptr);
  untimed.wait();
  EXPECT_EQ(cudaEventElapsedTime(&ms, start, untimed), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

}  // namespace
}  // namespace rungs::test
