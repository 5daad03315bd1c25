// The GPU's quick look at a run of cells: four instructions a point.
#pragma once

#include <cstdint>

#include "MonteCarloPi/model/circle.hpp"

namespace rungs::pi {

// For the cell (x, y), take S = (cell^2 >> 32) + (y - 1)^2. Squaring the whole word saves picking x
// out of it, but gives up to 2y - 1 more than x^2; using y - 1 takes that back. So S is at most
// x^2 + y^2, and near the circle it is within 4 * 65,536 + 8 of (x + 1)^2 + (y + 1)^2:
//   S carries out of 32 bits   the whole cell is outside
//   S < Doubtful               the whole cell is inside
class Screen {
 public:
  static constexpr std::uint32_t Doubtful = 0U - (4 * 65'536 + 8);

  RUNGS_HOST_DEVICE void add(Cell cell) {
    const std::uint32_t y = low_half_less_one(cell);
    std::uint32_t sum = 0;
#ifdef __CUDA_ARCH__
    // C++ has no word for the carry flag. These are one multiply-add and half an add: the chip adds
    // two carries at once. The low word hardly matters, and y there spares clearing a register.
    asm("{ .reg .u32 low;\n"
        "  mad.lo.cc.u32  low, %2, %2, %3;\n"
        "  madc.hi.cc.u32 %0, %2, %2, %4;\n"
        "  addc.u32       %1, %1, 0; }"
        : "=r"(sum), "+r"(outside_)
        : "r"(cell), "r"(y), "r"(y * y));
#else
    const std::uint64_t wide = ((std::uint64_t{cell} * cell + y) >> 32) + std::uint32_t{y * y};
    sum = static_cast<std::uint32_t>(wide);
    outside_ += wide >> 32;
#endif
    greatest_ = sum > greatest_ ? sum : greatest_;
  }

  // Whether outside() is exact, whatever the points' low bits are.
  RUNGS_HOST_DEVICE bool settled() const { return greatest_ < Doubtful; }
  RUNGS_HOST_DEVICE std::uint32_t outside() const { return outside_; }

 private:
  RUNGS_HOST_DEVICE static std::uint32_t low_half_less_one(Cell cell) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    // A dot product with (1, 0) runs on the multiplier, and the logic unit is busy generating.
    return __dp2a_lo(cell, 1U, ~0U);
#else
    return (cell & 0xffff) - 1;
#endif
  }

  std::uint32_t outside_ = 0;
  std::uint32_t greatest_ = 0;
};

}  // namespace rungs::pi
