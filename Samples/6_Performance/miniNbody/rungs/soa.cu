// Rungs 2 and 3 of 7: an array for each quantity; then the same file, compiled with -ftz=true.
// Idea:    a position padded to an aligned float4 takes one load, and drags no velocity along.
//          Flushing denormals to zero then removes the three instructions that guard each rsqrtf.
// Threads: thread i owns body i, and reads every position from global memory.
// Limit:   instruction issue, and the wait for each load when there are few warps to hide it.
#include "miniNbody/rungs/round_trip.cuh"

#ifndef MAKE_RUNG  // The build calls the second compilation make_ftz.
#define MAKE_RUNG make_soa
#endif

namespace mini {
namespace {

// `state` holds all positions and then all velocities.
__global__ void __launch_bounds__(Threads, 1) kick(float4* state, int n) {
  const int i = blockIdx.x * Threads + threadIdx.x;
  if (i >= n) return;
  const float4 own = state[i];
  float3 pull{};
  for (int j = 0; j < n; ++j) {
    const float4 other = state[j];
    add_pull(pull, own, other);
  }
  add_scaled(state[n + i], pull.x, pull.y, pull.z, Dt);
}

}  // namespace

std::unique_ptr<Rung> MAKE_RUNG(const nbody::Bodies& start, const rungs::Device& /*device*/) {
  return std::make_unique<RoundTrip<Arrays>>(start, kick);
}

}  // namespace mini
