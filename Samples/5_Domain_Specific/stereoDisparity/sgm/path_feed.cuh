// Brings a path's inputs to its warp. A path has too few warps beside it to hide memory's latency,
// so each step's inputs are copied to shared memory several steps early.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "stereoDisparity/sgm/path_step.cuh"

namespace rungs::stereo {

enum class Reuse { ByNeighbours, None };

// From Ampere on this copy passes through no register, and the warp goes on without it.
template <Reuse reuse>
__device__ void start_copy(uint4* to_shared, const uint4* from) {
#if __CUDA_ARCH__ >= 800
  const unsigned to = __cvta_generic_to_shared(to_shared);
  if (reuse == Reuse::ByNeighbours)
    asm volatile("cp.async.ca.shared.global [%0], [%1], 16;" : : "r"(to), "l"(from) : "memory");
  else
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(to), "l"(from) : "memory");
#else
  *to_shared = *from;
#endif
}

// For each n below count: feed.fetch(slot, n) starts the copies, and `Depth` steps later
// work(feed.read(slot), n) uses them. Plain loads into registers do not stay that far ahead:
// the compiler moves them later, or waits for several at once.
template <class Feed, int Depth, class Work>
__device__ void for_each_step(const Feed& feed, typename Feed::Slot (&ring)[Depth], int count,
                              Work work) {
  const auto fetch = [&](typename Feed::Slot& slot, int n) {
    feed.fetch(slot, min(n, count - 1));
    __pipeline_commit();
  };
  for (int n = 0; n < Depth; ++n) fetch(ring[n], n);
#pragma unroll 1
  for (int n = 0; n < count; ++n) {
    typename Feed::Slot& slot = ring[static_cast<unsigned>(n) % Depth];
    __pipeline_wait_prior(Depth - 1);
    __syncwarp();  // Lanes read what others copied.
    auto inputs = feed.read(slot);
    __syncwarp();  // The slot is about to be overwritten.
    fetch(slot, n + Depth);
    work(inputs, n);
  }
  __pipeline_wait_prior(0);
}

// The quads that a path visits: the nth is at (y + n * dy, quad + n * dquad).
struct Line {
  Direction direction;
  int y;
  int quad;
  int dy;
  int dquad;

  __device__ int first(int quads_in_row) const { return y * quads_in_row + quad; }
  __device__ int stride(int quads_in_row) const { return dy * quads_in_row + dquad; }
};

// One array's elements along a line.
template <class T>
struct Strided {
  T* first;
  int stride;

  __device__ T* at(int n) const { return first + static_cast<std::ptrdiff_t>(n) * stride; }
};

// This lane's first word of each quad on a stored path. The next is frame.lanes further on.
template <int Words>
__device__ Strided<uint4> stored_costs(const Frame& frame, int path, const Line& line) {
  const std::size_t first = path * frame.height * frame.quads + line.first(frame.quads);
  const int size = Words * frame.lanes;
  return {frame.path_costs + first * size + threadIdx.x, line.stride(frame.quads) * size};
}

template <int Words>
class CensusFeed {
 public:
  struct Slot {
    uint4 right[WarpSize * Words + 1];
    LeftQuad left;
  };

  // Each lane copies `Words` right quads. Lane 0 adds the last one, and lanes 1 and 2 the left.
  __device__ CensusFeed(const Frame& frame, const Line& line) : direction_(line.direction) {
    const uint4* right = frame.right_census + line.first(frame.right_quads);
    const auto* left = reinterpret_cast<const uint4*>(frame.left + line.first(frame.quads));
    right_ = {right + threadIdx.x, line.stride(frame.right_quads)};
    rest_ = {threadIdx.x == 0 ? right + WarpSize * Words : left + 1 - threadIdx.x % 2,
             threadIdx.x == 0 ? right_.stride : 2 * line.stride(frame.quads)};
  }

  __device__ void fetch(Slot& slot, int n) const {
    uint4* to = reinterpret_cast<uint4*>(&slot) + threadIdx.x;
#pragma unroll
    for (int i = 0; i < Words; ++i)
      start_copy<Reuse::ByNeighbours>(to + i * WarpSize, right_.at(n) + i * WarpSize);
    if (threadIdx.x < 3) start_copy<Reuse::ByNeighbours>(to + Words * WarpSize, rest_.at(n));
  }

  __device__ QuadInputs<Words> read(const Slot& slot) const {
    QuadInputs<Words> inputs = {slot.left.census, slot.left.jumps[direction_]};
#pragma unroll
    for (int i = 0; i <= Words; ++i) inputs.right[i] = slot.right[threadIdx.x * Words + i];
    return inputs;
  }

 private:
  Direction direction_;
  Strided<const uint4> right_;
  Strided<const uint4> rest_;
};

// The last path also reads the costs of the other three.
template <int Words>
class LastPathFeed {
 public:
  struct Slot {
    typename CensusFeed<Words>::Slot own;
    uint4 stored[StoredPaths][Words][WarpSize];
  };
  struct Inputs {
    QuadInputs<Words> own;
    uint4 stored[StoredPaths][Words];
  };

  __device__ LastPathFeed(const Frame& frame, const Line& line)
      : own_(frame, line), lanes_(frame.lanes) {
#pragma unroll
    for (int path = 0; path < StoredPaths; ++path)
      stored_[path] = stored_costs<Words>(frame, path, line);
  }

  __device__ void fetch(Slot& slot, int n) const {
    own_.fetch(slot.own, n);
    if (threadIdx.x >= lanes_) return;  // The sums of these lanes are never searched.
#pragma unroll
    for (int path = 0; path < StoredPaths; ++path)
#pragma unroll
      for (int i = 0; i < Words; ++i)
        start_copy<Reuse::None>(&slot.stored[path][i][threadIdx.x],
                                stored_[path].at(n) + i * lanes_);
  }

  __device__ Inputs read(const Slot& slot) const {
    Inputs inputs = {own_.read(slot.own), {}};
#pragma unroll
    for (int path = 0; path < StoredPaths; ++path)
#pragma unroll
      for (int i = 0; i < Words; ++i) inputs.stored[path][i] = slot.stored[path][i][threadIdx.x];
    return inputs;
  }

 private:
  CensusFeed<Words> own_;
  unsigned lanes_;
  Strided<uint4> stored_[StoredPaths];
};

}  // namespace rungs::stereo
