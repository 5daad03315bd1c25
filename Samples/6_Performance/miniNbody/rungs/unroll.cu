// Rung 5 of 7: the inner loop unrolled.
// Idea:    with no counter or branch left, loads move ahead of their use.
// Threads: as on the rung below.
// Limit:   instruction issue, 13 per interaction, one of them a load.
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
#pragma unroll
    for (int j = 0; j < Threads; ++j) add_pull(pull, own, tile[j]);
    __syncthreads();  // Everyone has read the tile before it is replaced.
  }
  if (i < n) add_scaled(state[n + i], pull.x, pull.y, pull.z, Dt);
}

}  // namespace

std::unique_ptr<Rung> make_unroll(const nbody::Bodies& start, const rungs::Device& /*device*/) {
  return std::make_unique<RoundTrip<Arrays>>(start, kick);
}

}  // namespace mini
