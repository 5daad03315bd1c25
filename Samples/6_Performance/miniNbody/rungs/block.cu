// Rung 4 of 7: tiles in shared memory.
// Idea:    a block fetches each position once, and all its threads then read it on chip.
// Threads: thread i owns body i. Threads past the last body still help to fill the tiles.
// Limit:   instruction issue, some of it spent on counting the inner loop.
#include "miniNbody/rungs/round_trip.cuh"

namespace mini {
namespace {

__global__ void kick(float4* state, int n) {
  __shared__ float4 tile[Threads];
  const int i = blockIdx.x * Threads + threadIdx.x;
  const float4 own = position_or_nowhere(state, i, n);
  float3 pull{};
  for (int first = 0; first < n; first += Threads) {
    tile[threadIdx.x] = position_or_nowhere(state, first + threadIdx.x, n);
    __syncthreads();  // The tile is whole before anyone reads it.
    for (const float4 other : tile) add_pull(pull, own, other);
    __syncthreads();  // Everyone has read the tile before it is replaced.
  }
  if (i < n) add_scaled(state[n + i], pull.x, pull.y, pull.z, Dt);
}

}  // namespace

std::unique_ptr<Rung> make_block(const nbody::Bodies& start, const rungs::Device& /*device*/) {
  return std::make_unique<RoundTrip<Arrays>>(start, kick);
}

}  // namespace mini
