// Counts points by their cells, in vectors, and looks closer only where the circle may cross one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {

// Fewer points than this take less time than waking the other threads can.
constexpr std::uint64_t LeastThreadedPoints = 1 << 20;

// Looks at each cell XOR `flips`. Returns how many are surely inside the circle, and leaves in
// `doubtful` the places of those that it cannot settle. All others are surely outside.
int screen_cells(std::span<const Cell> cells, Cell flips, std::vector<int>& doubtful);

// The exact count. `point_at(place)` gives the whole point, and is called for very few places.
template <class PointAt>
std::uint64_t count_cells(std::span<const Cell> cells, Cell flips, Precision precision,
                          PointAt point_at) {
  std::vector<int> doubtful;
  std::uint64_t inside = screen_cells(cells, flips, doubtful);
  for (const int place : doubtful) inside += is_inside(point_at(place), precision) ? 1 : 0;
  return inside;
}

}  // namespace rungs::pi
