// The two-dimensional Sobol sequence, with 64-bit indices and coordinates, in cuRAND's order.
//
// Every step from index to point is linear over XOR. So where `start` is a multiple of a power of
// two and `offset` is below that power, sobol(start + offset) = sobol(start) ^ sobol(offset): one
// XOR with a constant makes each point of a chunk from its first.
#pragma once

#include <cstdint>

#include "MonteCarloPi/model/circle.hpp"
#include "MonteCarloPi/model/philox.hpp"

namespace rungs::pi {

// The low `width` bits of every 2 * width: 0x5555..., 0x3333..., 0x0f0f...
RUNGS_HOST_DEVICE constexpr std::uint64_t low_halves(int width) {
  return ~std::uint64_t{0} / ((std::uint64_t{1} << width) + 1);
}

RUNGS_HOST_DEVICE inline std::uint64_t reverse_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __brevll(bits);
#else
  for (int level = 0; level < 6; ++level) {
    const int width = 1 << level;
    bits = (bits >> width & low_halves(width)) | (bits & low_halves(width)) << width;
  }
  return bits;
#endif
}

// The direction numbers of x are single bits, and those of y the rows of Pascal's triangle modulo
// 2. Multiplying by that triangle takes six shifts, so no table is needed.
RUNGS_HOST_DEVICE inline Point sobol(std::uint64_t index) {
  const std::uint64_t gray_code = index ^ index >> 1;
  std::uint64_t pascal = gray_code;
  for (int level = 0; level < 6; ++level) pascal ^= pascal >> (1 << level) & low_halves(1 << level);
  return {reverse_bits(gray_code), reverse_bits(pascal)};
}

// A replicate flips the same random bits of every point: a digital shift. Each point becomes
// uniform, so the estimate is unbiased, and the points stay as evenly spread as they were.
class SobolPoints {
 public:
  explicit SobolPoints(const Job& job) {
    if (!job.replicate) return;
    const FourWords words = philox(job.seed, *job.replicate, 0);
    shift_ = {join(words[0], words[1]), join(words[2], words[3])};
  }

  RUNGS_HOST_DEVICE Point at(std::uint64_t index) const {
    const Point point = sobol(index);
    return {point.x ^ shift_.x, point.y ^ shift_.y};
  }

 private:
  Point shift_;
};

}  // namespace rungs::pi
