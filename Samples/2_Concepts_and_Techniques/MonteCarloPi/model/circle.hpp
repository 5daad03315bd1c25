// What "inside the quarter circle" means, on every device.
#pragma once

#include <cmath>
#include <cstdint>
#include <rungs/arithmetic.hpp>

#include "MonteCarloPi/model/counter.hpp"

namespace rungs::pi {

// Coordinates are binary fractions of the square's side. Single precision uses their top 32 bits.
struct Point {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
};

// One of 65,536 x 65,536 small squares: the top 16 bits of x, then the top 16 bits of y.
// The circle crosses one cell in 32,768, so a point's cell nearly always settles the matter.
using Cell = std::uint32_t;

RUNGS_HOST_DEVICE constexpr Cell cell_of(Point point) {
  return static_cast<Cell>(point.x >> 48 << 16 | point.y >> 48);
}

// An n-bit coordinate stands for the middle of its step, or the estimate would lean high. For whole
// numbers, (x + 1/2)^2 + (y + 1/2)^2 < 4^n just when x^2 + x + y^2 + y fits in 2n bits.
template <class TwiceAsWide>
RUNGS_HOST_DEVICE constexpr bool squares_fit(TwiceAsWide x, TwiceAsWide y) {
  return x * x + x <= ~(y * y + y);
}

// Exact: nothing is rounded.
RUNGS_HOST_DEVICE constexpr bool is_inside(Point point, Precision precision) {
  return precision == Precision::Single ? squares_fit<std::uint64_t>(point.x >> 32, point.y >> 32)
                                        : squares_fit<__uint128_t>(point.x, point.y);
}

// For cuRAND's floating-point values. The fused operations make every compiler round alike.
template <class Real>
RUNGS_HOST_DEVICE bool is_inside(Real x, Real y) {
  return std::fma(x, x, std::fma(y, y, Real{-1})) < 0;
}

}  // namespace rungs::pi
