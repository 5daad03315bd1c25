// Both rungs keep a pixel in one word, because one instruction then compares all its colours.
#pragma once

#include <type_traits>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

__device__ inline unsigned packed_pixel(const ImageView& image, int x, int y) {
  const std::uint8_t* pixel = pixel_at(image, x, y);
  if (image.channels == 1) return __ldg(pixel);
  return __ldg(pixel) | __ldg(pixel + 1) << 8 | __ldg(pixel + 2) << 16;
}

// sum + |a0 - b0| + |a1 - b1| + |a2 - b2| + |a3 - b3|, over the bytes of a and b.
// The intrinsic __vsadu4 is the same instruction without the addition, which is free.
__device__ inline unsigned add_differences(unsigned a, unsigned b, unsigned sum) {
#ifdef __CUDA_ARCH__
  unsigned result = 0;
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
  return result;
#else
  return sum + __vsadu4(a, b);
#endif
}

// Each window has its own kernel, whose loops unroll and whose arrays can live in registers.
// instance(r) gives the kernel for a radius r that is known to the compiler.
template <int Radius = 0, class Instance>
auto kernel_for(int radius, Instance instance) {
  if (radius == Radius) return instance(std::integral_constant<int, Radius>());
  return kernel_for<std::min(Radius + 1, MaxWindow / 2)>(radius, instance);
}

}  // namespace rungs::stereo
