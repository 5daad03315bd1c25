// Sobol points, made where they are counted.
// Idea:    within a group of 32, a point's cell is the first one's XOR a constant in the code.
// Threads: thread t owns chunk t, so no point is skipped; see MonteCarloPi/gpu/count_chunks.cuh.
// Limit:   the multiplier, as the test is all that is left: 1 instruction to generate, 4 to test.
#include "MC_EstimatePiInlineQ/counters.hpp"
#include "MC_EstimatePiInlineQ/sobol_points.hpp"
#include "MonteCarloPi/gpu/count_chunks.cuh"

namespace rungs::pi {
namespace {

struct SobolStream {
  Cell chunk_start;

  __device__ void fill(Group& group, int done) const {
    // The mask changes nothing, but tells the compiler which bits it need not work on.
    const Cell group_start = chunk_start ^ cell_of(sobol(done & (ChunkPoints - GroupPoints)));
#pragma unroll
    for (int k = 0; k < GroupPoints; ++k) group.cells[k] = group_start ^ cell_of(sobol(k));
  }
};

struct GpuPoints {
  SobolPoints points;

  __device__ SobolStream open(std::uint64_t chunk) const {
    return {cell_of(points.at(chunk * ChunkPoints))};
  }
  __device__ Point point(std::uint64_t index, Cell /*cell*/) const { return points.at(index); }
};

}  // namespace

std::unique_ptr<Counter> make_sobol_gpu_counter(const Job& job) {
  return std::make_unique<GpuChunkCounter<GpuPoints>>(job, GpuPoints{SobolPoints(job)});
}

}  // namespace rungs::pi
