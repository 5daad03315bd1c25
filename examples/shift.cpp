// Finds how far a picture was shifted. GpuMatcher does the same on device memory and a stream.
#include <algorithm>
#include <cstdio>
#include <random>
#include <stereoDisparity/stereo.hpp>
#include <vector>

int main() {
  constexpr int Width = 320, Height = 240, Shift = 12;
  std::vector<std::uint8_t> noise(Width * Height + Shift);
  std::ranges::generate(noise, std::mt19937(1));
  const rungs::stereo::ImageView left{noise.data(), Width, Height};
  const rungs::stereo::ImageView right{noise.data() + Shift, Width, Height};

  rungs::stereo::CpuMatcher matcher(Width, Height, {.range = {0, 31}});
  std::vector<float> disparities(Width * Height);
  matcher.match(left, right, disparities.data());

  const float middle = disparities[Height / 2 * Width + Width / 2];
  std::printf("disparity in the middle: %.2f pixels\n", middle);
  return middle > Shift - 0.5 && middle < Shift + 0.5 ? 0 : 1;
}
