// Sobol points on the CPU: every chunk's cells are the first chunk's, XOR its own first cell.
#include <algorithm>
#include <array>

#include "MC_EstimatePiInlineQ/counters.hpp"
#include "MC_EstimatePiInlineQ/sobol_points.hpp"
#include "MonteCarloPi/cpu/screen.hpp"
#include "MonteCarloPi/model/chunks.hpp"

namespace rungs::pi {
namespace {

class SobolCpuCounter final : public ChunkCounter {
 public:
  explicit SobolCpuCounter(const Job& job) : points_(job), precision_(job.precision) {
    for (int k = 0; k < ChunkPoints; ++k) first_chunk_[k] = cell_of(sobol(k));
  }

 private:
  std::uint64_t count_chunks(Range range) override {
    std::uint64_t inside = 0;
#pragma omp parallel for reduction(+ : inside) \
    schedule(guided) if (range.size() >= LeastThreadedPoints)
    for (std::uint64_t first = range.first; first < range.end; first += ChunkPoints) {
      const std::size_t size = std::min<std::uint64_t>(ChunkPoints, range.end - first);
      inside += count_cells({first_chunk_.data(), size}, cell_of(points_.at(first)), precision_,
                            [&](int place) { return points_.at(first + place); });
    }
    return inside;
  }

  alignas(64) std::array<Cell, ChunkPoints> first_chunk_{};
  SobolPoints points_;
  Precision precision_;
};

}  // namespace

std::unique_ptr<Counter> make_sobol_cpu_counter(const Job& job) {
  return std::make_unique<SobolCpuCounter>(job);
}

}  // namespace rungs::pi
