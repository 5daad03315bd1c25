// Cells and points that are built to lie as close to the circle as they can.
#pragma once

#include <algorithm>
#include <cstdint>
#include <rungs/arithmetic.hpp>
#include <vector>

#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {

enum class Side { Inside, Crossed, Outside };

// By the exact test on the cell's nearest and farthest points.
RUNGS_HOST_DEVICE inline Side side_of(Cell cell) {
  constexpr std::uint64_t LowBits = (std::uint64_t{1} << 48) - 1;
  const Point near{std::uint64_t{cell} >> 16 << 48, std::uint64_t{cell} << 48};
  if (is_inside({near.x | LowBits, near.y | LowBits}, Precision::Double)) return Side::Inside;
  return is_inside(near, Precision::Double) ? Side::Crossed : Side::Outside;
}

// The greatest y that is inside at this x. There must be one.
inline std::uint64_t last_y_inside(std::uint64_t x, Precision precision) {
  std::uint64_t y = 0;
  for (int bit = 63; bit >= 0; --bit)
    if (const std::uint64_t more = y | std::uint64_t{1} << bit; is_inside({x, more}, precision))
      y = more;
  return y;
}

// Every cell that the circle crosses, those within five cells of one, and the square's edges.
inline std::vector<Cell> cells_along_the_circle() {
  std::vector<Cell> cells;
  for (std::uint32_t along = 0; along < 65'536; ++along) {
    const int edge =
        static_cast<int>(last_y_inside(std::uint64_t{along} << 48, Precision::Double) >> 48);
    const auto add_both_ways = [&](std::uint32_t across) {
      cells.insert(cells.end(), {along << 16 | across, across << 16 | along});
    };
    for (int across = std::max(edge - 6, 0); across <= std::min(edge + 6, 65'535); ++across)
      add_both_ways(across);
    for (const std::uint32_t across : {0, 1, 65'535}) add_both_ways(across);
  }
  return cells;
}

// Pairs of neighbours, the first inside and the second outside. Half of them differ in x.
inline std::vector<Point> pairs_astride_the_circle(int pairs, Precision precision) {
  std::vector<Point> points;
  for (int pair = 1; pair <= pairs; ++pair) {
    const std::uint64_t x = pair * 0x9e3779b97f4a7c15;  // Spreads them along the whole side.
    const std::uint64_t y = last_y_inside(x, precision);
    for (const std::uint64_t across : {y, y + 1})
      points.push_back(pair % 2 == 0 ? Point{x, across} : Point{across, x});
  }
  return points;
}

}  // namespace rungs::pi
