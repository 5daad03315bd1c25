// The keyed rung's points on the CPU: a chunk to each vector lane, a bundle of chunks to a thread.
#include <array>

#include "MC_EstimatePiInlineP/counters.hpp"
#include "MC_EstimatePiInlineP/keyed_points.hpp"
#include "MC_EstimatePiInlineP/xorwow_lanes.hpp"
#include "MonteCarloPi/cpu/screen.hpp"
#include "MonteCarloPi/model/chunks.hpp"

namespace rungs::pi {
namespace {

constexpr int Lanes = XorwowLanes::Count;
constexpr int BundlePoints = Lanes * ChunkPoints;
constexpr int Steps = 128;  // Of every lane at a time: their cells stay in the first-level cache.

class KeyedCpuCounter final : public ChunkCounter {
 public:
  explicit KeyedCpuCounter(const Job& job) : points_{job.seed}, precision_(job.precision) {}

 private:
  std::uint64_t count_chunks(Range range) override {
    std::uint64_t inside = 0;
#pragma omp parallel for reduction(+ : inside) \
    schedule(guided) if (range.size() >= LeastThreadedPoints)
    for (std::uint64_t first = range.first; first < range.end; first += BundlePoints)
      inside += count_bundle(first, range.end);
    return inside;
  }

  std::uint64_t count_bundle(std::uint64_t first, std::uint64_t end) const {
    XorwowLanes generators;
    for (int lane = 0; lane < Lanes; ++lane)
      generators.set(lane, points_.state_of(first / ChunkPoints + lane));

    alignas(64) std::array<Cell, Steps * Lanes> cells;
    std::uint64_t inside = 0;
    for (int done = 0; done < ChunkPoints; done += Steps) {
      const auto index_at = [&](int place) {
        return first + place % Lanes * ChunkPoints + done + place / Lanes;
      };
      generators.fill(cells);
      if (end - first < BundlePoints)
        for (int place = 0; place < std::ssize(cells); ++place)
          if (index_at(place) >= end) cells[place] = FarOutside;
      inside += count_cells(cells, 0, precision_, [&](int place) {
        return points_.point(index_at(place), cells[place]);
      });
    }
    return inside;
  }

  static constexpr Cell FarOutside = 0xffffffff;  // Stands in for the points past the end.

  KeyedPoints<philox> points_;
  Precision precision_;
};

}  // namespace

std::unique_ptr<Counter> make_keyed_cpu_counter(const Job& job) {
  return std::make_unique<KeyedCpuCounter>(job);
}

}  // namespace rungs::pi
