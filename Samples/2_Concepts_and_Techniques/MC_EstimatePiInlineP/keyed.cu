// Rung 2 of 2: a generator keyed by the chunk of work.
// Idea:    Philox turns a chunk's number into an XORWOW state, in registers: no skipping ahead, no
//          state in memory, and the same points on every GPU. One word is enough for most points.
// Threads: thread t owns chunk t; see MonteCarloPi/gpu/count_chunks.cuh.
// Limit:   the integer units: 7 instructions a point to generate, and 4 to test.
#include <curand_kernel.h>

#include "MC_EstimatePiInlineP/counters.hpp"
#include "MC_EstimatePiInlineP/keyed_points.hpp"
#include "MonteCarloPi/gpu/count_chunks.cuh"

namespace rungs::pi {
namespace {

__device__ FourWords curand_philox(std::uint64_t seed, std::uint64_t subsequence,
                                   std::uint32_t draw) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, subsequence, 4 * draw, &state);
  const uint4 words = curand4(&state);
  return {words.x, words.y, words.z, words.w};
}

struct XorwowStream {
  curandStateXORWOW_t state;

  __device__ void fill(Group& group, int /*done*/) {
#pragma unroll
    for (Cell& cell : group.cells) cell = curand(&state);
  }
};

struct GpuPoints : KeyedPoints<curand_philox> {
  __device__ XorwowStream open(std::uint64_t chunk) const {
    const XorwowState start = state_of(chunk);
    XorwowStream stream{};
    for (int word = 0; word < 5; ++word) stream.state.v[word] = start.shifted[word];
    stream.state.d = start.counter;
    return stream;
  }
};

}  // namespace

std::unique_ptr<Counter> make_keyed_gpu_counter(const Job& job) {
  return std::make_unique<GpuChunkCounter<GpuPoints>>(job, GpuPoints{{job.seed}});
}

}  // namespace rungs::pi
