#include <gpu_testing.hpp>

#include "MonteCarloPi/gpu/count_chunks.cuh"
#include "boundary.hpp"

namespace rungs::pi {
namespace {

class OnGpu : public ::testing::Test {
  void SetUp() override { SKIP_WITHOUT_GPU(); }
};

__global__ void screen_a_column(unsigned column_stride, Total* wrong, Total* doubtful) {
  unsigned wrong_here = 0;
  unsigned doubtful_here = 0;
  for (unsigned y = threadIdx.x; y < 65'536; y += blockDim.x) {
    const Cell cell = (blockIdx.x * column_stride + column_stride / 2) << 16 | y;
    Screen screen;
    screen.add(cell);
    if (screen.settled())
      wrong_here += side_of(cell) != (screen.outside() == 1 ? Side::Outside : Side::Inside);
    else
      ++doubtful_here;
  }
  add_to_total(wrong, wrong_here);
  add_to_total(doubtful, doubtful_here);
}

TEST_F(OnGpu, TheScreenIsRightOnEveryCell) {
  DeviceTotal wrong;
  DeviceTotal doubtful;
  const unsigned column_stride = test::select_size(1, 64);
  screen_a_column<<<65'536 / column_stride, 256>>>(column_stride, wrong.data(), doubtful.data());
  EXPECT_EQ(wrong.collect(), 0U);
  const std::uint64_t doubts = doubtful.collect() * column_stride;
  EXPECT_GE(doubts, 131'071U);  // The circle crosses this many.
  EXPECT_LT(doubts, 250'000U);
}

// Gives the kernel points from a list, in place of a generator's.
struct ListedPoints {
  const Point* list;

  __device__ ListedPoints open(std::uint64_t chunk) const { return {list + chunk * ChunkPoints}; }
  __device__ void fill(Group& group, int done) const {
    for (int k = 0; k < GroupPoints; ++k) group.cells[k] = cell_of(list[done + k]);
  }
  __device__ Point point(std::uint64_t index, Cell cell) const {
    return cell == cell_of(list[index]) ? list[index] : Point{};
  }
};

TEST_F(OnGpu, TheKernelCountsNeighboursAstrideTheCircle) {
  constexpr int Points = WarpSize * ChunkPoints;
  for (const Precision precision : {Precision::Single, Precision::Double}) {
    const Buffer<Point> list(Points, Memory::MappedHost);
    std::ranges::copy(pairs_astride_the_circle(Points / 2, precision), list.data());
    Job job;
    job.precision = precision;
    GpuChunkCounter counter(job, ListedPoints{list.data()});
    for (const std::uint64_t end : {1, 2, 33, ChunkPoints + 1, Points})
      EXPECT_EQ(counter.count_inside({0, end}), (end + 1) / 2);
  }
}

}  // namespace
}  // namespace rungs::pi
