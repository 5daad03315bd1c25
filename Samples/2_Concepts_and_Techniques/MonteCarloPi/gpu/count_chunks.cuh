// The kernel of InlineP's top rung and of InlineQ.
// Idea:    a point's top 16 + 16 bits, its cell, nearly always settle it, so the other bits are
//          made only for the rare group of points that comes close to the circle.
// Threads: a thread owns a chunk, and screens it 32 cells at a time. When a group is in doubt, the
//          whole warp recounts it exactly, a point to a lane.
// Limit:   the logic unit and the multiplier, which each take an instruction every other cycle.
#pragma once

#include <cstdint>

#include "MonteCarloPi/gpu/screen.cuh"
#include "MonteCarloPi/gpu/total.cuh"
#include "MonteCarloPi/model/chunks.hpp"

namespace rungs::pi {

constexpr int GroupPoints = WarpSize;

struct alignas(16) Group {
  Cell cells[GroupPoints];
};

// Recounts the group of each lane in `doubters`. Returns this lane's share of the points inside.
// `first` numbers the first point of this lane's group.
template <class Points>
__device__ unsigned recount(unsigned doubters, const Group& group, const Points& points,
                            std::uint64_t first, std::uint64_t end, Precision precision) {
  __shared__ Group posted[MostBlockSize / WarpSize];
  Group& post = posted[threadIdx.x / WarpSize];
  const int lane = threadIdx.x % WarpSize;
  unsigned inside = 0;
  for (; doubters != 0; doubters &= doubters - 1) {
    const int doubter = __ffs(doubters) - 1;
    if (lane == doubter) post = group;
    __syncwarp();  // No lane reads the cells before they are posted.
    const Cell cell = post.cells[lane];
    __syncwarp();  // The next doubter does not overwrite cells that are still to be read.
    const std::uint64_t index = first + (doubter - lane) * ChunkPoints + lane;
    inside += index < end && is_inside(points.point(index, cell), precision);
  }
  return inside;
}

// Points has open(chunk), whose result fills each group in turn, and point(index, cell).
template <class Points>
__global__ void __launch_bounds__(MostBlockSize)
    count_chunks_kernel(Points points, Range range, Precision precision, Total* total) {
  const std::uint64_t first = range.first + thread_number() * ChunkPoints;
  const int own = first < range.end ? min(range.end - first, std::uint64_t{ChunkPoints}) : 0;
  if (__all_sync(WholeWarp, own == 0)) return;

  auto stream = points.open(first / ChunkPoints);
  unsigned inside = 0;
#pragma unroll 1
  for (int done = 0; done < ChunkPoints; done += GroupPoints) {
    Group group;
    stream.fill(group, done);
    Screen screen;
#pragma unroll
    for (const Cell cell : group.cells) screen.add(cell);

    const bool settled = screen.settled() && done <= own - GroupPoints;
    if (settled) inside += GroupPoints - screen.outside();
    if (__all_sync(WholeWarp, settled)) continue;
    const unsigned doubters = __ballot_sync(WholeWarp, !settled && done < own);
    inside += recount(doubters, group, points, first + done, range.end, precision);
  }
  add_to_total(total, inside);
}

template <class Points>
class GpuChunkCounter final : public ChunkCounter {
 public:
  GpuChunkCounter(const Job& job, Points points) : job_(job), points_(points) {}

 private:
  std::uint64_t count_chunks(Range range) override {
    const auto blocks =
        static_cast<unsigned>(ceil_div(range.size(), ChunkPoints * job_.block_size));
    count_chunks_kernel<<<blocks, job_.block_size>>>(points_, range, job_.precision, total_.data());
    return total_.collect();
  }

  Job job_;
  Points points_;
  DeviceTotal total_;
};

}  // namespace rungs::pi
