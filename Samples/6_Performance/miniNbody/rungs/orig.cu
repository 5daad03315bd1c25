// Rung 1 of 7: a thread for each body.
// Idea:    the N sums are independent, so give each to a thread.
// Threads: thread i owns body i, and reads every body from global memory.
// Limit:   instruction issue. A position inside a 24-byte record takes three loads.
#include "miniNbody/rungs/round_trip.cuh"

namespace mini {
namespace {

// `state` holds each body's position and then its velocity.
__global__ void __launch_bounds__(Threads, 1) kick(float3* state, int n) {
  const int i = blockIdx.x * Threads + threadIdx.x;
  if (i >= n) return;
  const float3 own = state[2 * i];
  float3 pull{};
  for (int j = 0; j < n; ++j) add_pull(pull, own, state[2 * j]);
  add_scaled(state[2 * i + 1], pull.x, pull.y, pull.z, Dt);
}

}  // namespace

std::unique_ptr<Rung> make_orig(const nbody::Bodies& start, const rungs::Device& /*device*/) {
  return std::make_unique<RoundTrip<Records>>(start, kick);
}

}  // namespace mini
