#pragma once

#include "stereoDisparity/matcher/gpu_method.hpp"

namespace rungs::stereo {

constexpr unsigned AllLanes = ~0U;

// threadIdx.y, in a block that is one warp wide. The shuffle shows the compiler that all lanes
// agree on it, so it plans for no divergence and keeps one copy of what follows from it.
__device__ inline int warp_index() { return __shfl_sync(AllLanes, threadIdx.y, 0); }

}  // namespace rungs::stereo
