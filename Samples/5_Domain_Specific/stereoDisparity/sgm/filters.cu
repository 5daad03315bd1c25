// Rung 3 of 3, last stage: rejects the winners that are probably wrong, and fills their holes.
// Idea:    regions are found by union-find over runs of pixels. A run that is long enough to be no
//          speckle joins one root that stands for all large regions, so most trees stay tiny.
// Threads: one for each pixel, but a warp for each row where a value must travel along it.
#include <utility>

#include "stereoDisparity/matcher/warp.cuh"
#include "stereoDisparity/sgm/gpu_frame.hpp"

namespace rungs::stereo {
namespace {

constexpr int LargeRegion = -1;
constexpr int RowsPerBlock = 4;
constexpr int PixelsPerBlock = 256;

// This thread's pixel.
struct Place {
  int x;
  int y;
  int index;
  bool inside;

  __device__ explicit Place(const Frame& frame)
      : x(blockIdx.x * PixelsPerBlock + threadIdx.x),
        y(blockIdx.y),
        index(y * frame.width + x),
        inside(x < frame.width) {}

  __device__ void read_around(const Frame& frame, const std::int16_t* plane, int spacing,
                              std::int16_t (&values)[9]) const {
#pragma unroll
    for (int i = 0; i < 9; ++i) {
      const int row = clamp_index(y + (i / 3 - 1) * spacing, frame.height);
      values[i] =
          __ldg(plane + row * frame.width + clamp_index(x + (i % 3 - 1) * spacing, frame.width));
    }
  }
};

__global__ void check_left_right(Frame frame, int tolerance) {
  const Place at(frame);
  if (!at.inside) return;
  frame.levels[at.index] =
      cross_check(frame.levels[at.index], at.x, frame.claims + at.y * frame.width, frame.width,
                  frame.range, tolerance);
}

__global__ void take_median(Frame frame) {
  const Place at(frame);
  if (!at.inside) return;
  Level levels[9];
  at.read_around(frame, frame.levels, 1, levels);
  frame.spare_levels[at.index] = median_of_9(levels);
}

// The value of the nearest lane, this one or below, that has one; else the last call's last result.
__device__ int nearest_below(bool has_value, int value, int& carried) {
  const unsigned holders =
      __ballot_sync(AllLanes, has_value) & AllLanes >> (WarpSize - 1 - threadIdx.x);
  const int nearest = __shfl_sync(AllLanes, value, WarpSize - 1 - __clz(holders));
  const int result = holders != 0 ? nearest : carried;
  carried = __shfl_sync(AllLanes, result, WarpSize - 1);
  return result;
}

// A row is read in batches, so that several loads are on their way while the warp waits.
constexpr int Batch = 8;

// Makes each run of joined pixels in a row a tree, whose root is its first pixel.
__global__ void link_runs(Frame frame, int speckle) {
  const int y = blockIdx.x * RowsPerBlock + warp_index();
  if (y >= frame.height) return;
  const int row = y * frame.width;
  const auto level = [&](int x) -> Level {
    return x >= 0 && x < frame.width ? __ldg(frame.levels + row + x) : Hole;
  };
  int carried = 0;
  for (int x0 = 0; x0 < frame.width; x0 += Batch * WarpSize) {
    bool starts[Batch];
    bool ends[Batch];
#pragma unroll
    for (int i = 0; i < Batch; ++i) {
      const int x = x0 + i * WarpSize + threadIdx.x;
      starts[i] = !joined(level(x - 1), level(x));
      ends[i] = !joined(level(x), level(x + 1));
    }
#pragma unroll
    for (int i = 0; i < Batch; ++i) {
      const int x = x0 + i * WarpSize + threadIdx.x;
      const int root = nearest_below(starts[i], row + x, carried);
      if (x >= frame.width) continue;
      if (!starts[i]) {
        frame.parents[row + x] = root;
        frame.sizes[row + x] = 0;
      }
      if (ends[i]) {
        const int length = row + x - root + 1;
        frame.parents[root] = length >= speckle ? LargeRegion : root;
        frame.sizes[root] = length;
      }
    }
  }
}

// Halves the way to the root as it goes. Other threads do too, but any ancestor is a valid parent.
__device__ int find_root(volatile int* parents, int node) {
  while (node != LargeRegion) {
    const int parent = parents[node];
    if (parent == node || parent == LargeRegion) return parent;
    const int grandparent = parents[parent];
    if (grandparent != parent) parents[node] = grandparent;
    node = grandparent;
  }
  return node;
}

__global__ void link_rows(Frame frame) {
  const Place at(frame);
  if (!at.inside || at.y == 0) return;
  const Level* here = frame.levels + at.index;
  const Level* above = here - frame.width;
  if (!joined(*here, *above)) return;
  const bool same_runs = at.x > 0 && joined(here[-1], *here) && joined(above[-1], *above);
  if (same_runs && joined(here[-1], above[-1])) return;  // The pixel before links these two runs.

  // The higher root goes under the lower, unless another thread moves it first.
  int a = at.index;
  int b = at.index - frame.width;
  while (true) {
    a = find_root(frame.parents, a);
    b = find_root(frame.parents, b);
    if (a == b || atomicCAS(&frame.parents[max(a, b)], max(a, b), min(a, b)) == max(a, b)) return;
  }
}

__global__ void measure_regions(Frame frame) {
  const Place at(frame);
  if (!at.inside || frame.sizes[at.index] == 0) return;
  const int root = find_root(frame.parents, at.index);
  if (root != LargeRegion && root != at.index) atomicAdd(&frame.sizes[root], frame.sizes[at.index]);
}

__global__ void remove_speckles(Frame frame, int speckle) {
  const Place at(frame);
  if (!at.inside) return;
  const int root = find_root(frame.parents, at.index);
  if (root != LargeRegion && frame.sizes[root] < speckle) frame.levels[at.index] = Hole;
}

// Carries the nearest level along the row one way, then the other. A hole takes the farther.
__global__ void fill_holes(Frame frame) {
  const int y = blockIdx.x * RowsPerBlock + warp_index();
  if (y >= frame.height) return;
  const Level* levels = frame.levels + y * frame.width;
  Level* filled = frame.spare_levels + y * frame.width;
#pragma unroll
  for (int pass = 0; pass < 2; ++pass) {
    int carried = NoLevel;
    const auto column = [&](int n) { return pass == 0 ? n : frame.width - 1 - n; };
    for (int n0 = 0; n0 < frame.width; n0 += Batch * WarpSize) {
      Level own[Batch];
      Level from_left[Batch];
#pragma unroll
      for (int i = 0; i < Batch; ++i) {
        const int n = n0 + i * WarpSize + threadIdx.x;
        own[i] = n < frame.width ? levels[column(n)] : Hole;
        from_left[i] = n < frame.width && pass == 1 ? filled[column(n)] : NoLevel;
      }
#pragma unroll
      for (int i = 0; i < Batch; ++i) {
        const int n = n0 + i * WarpSize + threadIdx.x;
        const Level nearest = nearest_below(own[i] != Hole, own[i], carried);
        if (n >= frame.width) continue;
        filled[column(n)] = pass == 0 ? nearest : background(from_left[i], nearest, frame.range);
      }
    }
    __syncwarp();  // The way back reads what other lanes wrote.
  }
}

__global__ void write_disparities(Frame frame, bool median, bool keep_holes, float* disparities) {
  const Place at(frame);
  if (!at.inside) return;
  Level levels[9];
  Grey greys[9];
  at.read_around(frame, frame.spare_levels, GuidedSpacing, levels);
  at.read_around(frame, frame.grey, GuidedSpacing, greys);
  const Level level = median ? guided_median(levels, greys) : levels[4];
  const bool hole = keep_holes && frame.levels[at.index] == Hole;
  disparities[at.index] = hole ? NoDisparity : disparity_of(level, frame.range);
}

}  // namespace

void enqueue_filters(Frame frame, const Job& job, float* disparities, cudaStream_t stream) {
  const SgmSettings& sgm = job.settings.sgm;
  const dim3 pixel_grid(ceil_div(frame.width, PixelsPerBlock), frame.height);
  const int row_grid = ceil_div(frame.height, RowsPerBlock);
  const dim3 row_block(WarpSize, RowsPerBlock);

  if (sgm.left_right)
    check_left_right<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame, *sgm.left_right);
  if (sgm.median) {
    take_median<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame);
    std::swap(frame.levels, frame.spare_levels);
  }
  if (const int speckle = speckle_size(job); speckle > 1) {
    link_runs<<<row_grid, row_block, 0, stream>>>(frame, speckle);
    link_rows<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame);
    measure_regions<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame);
    remove_speckles<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame, speckle);
  }
  fill_holes<<<row_grid, row_block, 0, stream>>>(frame);
  write_disparities<<<pixel_grid, PixelsPerBlock, 0, stream>>>(frame, sgm.median, sgm.keep_holes,
                                                               disparities);
}

}  // namespace rungs::stereo
