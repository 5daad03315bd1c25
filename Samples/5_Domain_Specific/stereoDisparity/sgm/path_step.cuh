// One step along a path, taken by a warp. A lane has 4 * Words consecutive candidates, two to a
// register: the costs stay under 256, so 16 bits each leave room to add.
#pragma once

#include "stereoDisparity/matcher/warp.cuh"
#include "stereoDisparity/sgm/gpu_frame.hpp"

namespace rungs::stereo {

constexpr unsigned BothHalves = 0x00010001;

__device__ inline unsigned warp_min(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(AllLanes, value);
#else
  for (int distance = WarpSize / 2; distance > 0; distance /= 2)
    value = min(value, __shfl_xor_sync(AllLanes, value, distance));
  return value;
#endif
}

// The lesser half, in both halves.
__device__ inline unsigned lesser_half(unsigned pair) {
  return __vminu2(pair, __byte_perm(pair, 0, 0x1032));
}

// With a constant index, this costs nothing.
__device__ inline unsigned& part(uint4& quad, int i) {
  return i == 0 ? quad.x : i == 1 ? quad.y : i == 2 ? quad.z : quad.w;
}

// What a lane needs for the four pixels of a quad. Their candidates overlap in the right image.
template <int Words>
struct QuadInputs {
  uint4 left;
  unsigned jumps;
  uint4 right[Words + 1] = {};

  // OutsideCensus masks the left census out, which leaves its own bits: the cost, with no branch.
  __device__ unsigned cost(int pixel, int candidate) {
    const unsigned theirs = part(right[(pixel + candidate) / Quad], (pixel + candidate) % Quad);
    const unsigned outside = static_cast<int>(theirs) >> 31;
    return __popc((part(left, pixel) & ~outside) ^ theirs);
  }
};

// What is the same at every step.
template <int Words>
struct LaneRules {
  unsigned missing[2 * Words];  // NoCost for each candidate past the end of the range.
  unsigned small_penalty;
  unsigned before_bytes;  // The end lanes have no neighbour, and use their own end candidate.
  unsigned after_bytes;

  __device__ explicit LaneRules(const Frame& frame)
      : small_penalty(frame.penalties.small * BothHalves),
        before_bytes(threadIdx.x == 0 ? 0x5454 : 0x5432),
        after_bytes(threadIdx.x == WarpSize - 1 ? 0x3232 : 0x5432) {
    const int present = frame.range.count() - static_cast<int>(threadIdx.x) * 4 * Words;
#pragma unroll
    for (int i = 0; i < 2 * Words; ++i)
      missing[i] = (2 * i < present ? 0 : NoCost) | (2 * i + 1 < present ? 0 : NoCost << 16);
  }
};

template <int Words>
struct PathCosts {
  static constexpr int Pairs = 2 * Words;
  unsigned pairs[Pairs] = {};
  unsigned least = 0;  // Of the whole warp, in both halves.

  // cost[i] = match[i] - least + min(cost[i], cost[i - 1] + small, cost[i + 1] + small,
  //                                  least + jump)
  // On Hopper each packed minimum below is one instruction; CUDA builds them from more elsewhere.
  __device__ void step(QuadInputs<Words>& inputs, int pixel, const LaneRules<Words>& rules) {
    unsigned shifted[Pairs + 1];  // The same costs, paired the other way.
    shifted[0] =
        __byte_perm(__shfl_up_sync(AllLanes, pairs[Pairs - 1], 1), pairs[0], rules.before_bytes);
    shifted[Pairs] =
        __byte_perm(pairs[Pairs - 1], __shfl_down_sync(AllLanes, pairs[0], 1), rules.after_bytes);
#pragma unroll
    for (int i = 1; i < Pairs; ++i) shifted[i] = __byte_perm(pairs[i - 1], pairs[i], 0x5432);

    const unsigned by_jump = least + __byte_perm(inputs.jumps, 0, 0x4040 + 0x0101 * pixel);
    unsigned lowest = 0;
#pragma unroll
    for (int i = 0; i < Pairs; ++i) {
      const unsigned match =
          inputs.cost(pixel, 2 * i) + rules.missing[i] + (inputs.cost(pixel, 2 * i + 1) << 16);
      const unsigned neighbour = __vminu2(shifted[i], shifted[i + 1]);
      const unsigned near = __viaddmin_u16x2(neighbour, rules.small_penalty, pairs[i]);
      pairs[i] = match + __vminu2(near, by_jump) - least;
      lowest = i == 0 ? pairs[0] : __vminu2(lowest, pairs[i]);
    }
    least = warp_min(lesser_half(lowest));
  }

  // Four candidates' costs as bytes.
  __device__ unsigned word(int i) const {
    return __byte_perm(pairs[2 * i], pairs[2 * i + 1], 0x6420);
  }
};

}  // namespace rungs::stereo
