// The coarse pass. It always runs on the processor, so every device searches the same range.
#include <algorithm>
#include <cmath>
#include <vector>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {
namespace {

constexpr int CoarseWidth = 320;
constexpr int CoarseHeight = 512;

// Averages boxes of step_x by step_y pixels into a grey image.
std::vector<std::uint8_t> shrink(const ImageView& image, int step_x, int step_y) {
  const int width = ceil_div(image.width, step_x);
  const int height = ceil_div(image.height, step_y);
  std::vector<std::uint8_t> small(width * height);
#pragma omp parallel for
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int columns = std::min(step_x, image.width - x * step_x);
      int sum = 0;
      for (int j = 0; j < step_y; ++j) {
        const std::uint8_t* pixel = pixel_at(image, x * step_x, y * step_y + j);
        for (int i = 0; i < columns; ++i, pixel += image.channels)
          for (int c = 0; c < colours(image); ++c) sum += pixel[c];
      }
      small[y * width + x] = sum / (columns * step_y * colours(image));
    }
  }
  return small;
}

// The disparities, in order, of the pixels that pass strict checks.
std::vector<float> sure_disparities(const ImageView& left, const ImageView& right) {
  const int reach = left.width / 2;
  const Settings settings{.range = {-reach, reach},
                          .sgm = {.uniqueness = 20, .speckle = 60, .keep_holes = true}};
  std::vector<float> map(left.width * left.height);
  CpuMatcher(left.width, left.height, settings).match(left, right, map.data());

  std::vector<float> sure;
  for (int pixel = 0; pixel < std::ssize(map); ++pixel) {
    const int x = pixel % left.width;
    const int y = pixel / left.width;
    const bool blank = *pixel_at(left, x - 1, y) == *pixel_at(left, x + 1, y);
    const float partner = x - map[pixel];
    if (!blank && partner >= 0 && partner < left.width) sure.push_back(map[pixel]);
  }
  std::ranges::sort(sure);
  return sure;
}

// The run of MaxDisparities that holds the most of the sorted disparities.
Range busiest_range(const std::vector<float>& sorted) {
  Range best;
  std::ptrdiff_t most = 0;
  for (auto from = sorted.begin(); from != sorted.end(); ++from) {
    const int least = static_cast<int>(std::floor(*from));
    const auto held = std::upper_bound(from, sorted.end(), least + MaxDisparities - 1) - from;
    if (held <= most) continue;
    most = held;
    const int spare = least + MaxDisparities - 1 - static_cast<int>(std::ceil(from[held - 1]));
    best = {least - spare / 2, least - spare / 2 + MaxDisparities - 1};
  }
  return best;
}

}  // namespace

FoundRange find_range(const ImageView& left, const ImageView& right) {
  const Job job{left.width, left.height, {}};
  validate(job);
  validate(job, left, right);
  const int step = ceil_div(left.width, CoarseWidth);
  const int step_y = std::max(step, ceil_div(left.height, CoarseHeight));
  const int width = ceil_div(left.width, step);
  const int height = ceil_div(left.height, step_y);
  std::vector<float> sure = sure_disparities({shrink(left, step, step_y).data(), width, height},
                                             {shrink(right, step, step_y).data(), width, height});
  if (std::ssize(sure) <= width * height / 20) {
    const Range guess = {0, std::min(left.width / 4, 255)};
    return {.range = guess, .certain = guess, .reliable = false};
  }
  for (float& disparity : sure) disparity *= step;

  // A few wrong matches pass any check, and a small copy loses thin things, which are mostly near.
  const std::size_t strays = sure.size() / 2000;
  const float least = sure[strays];
  const float greatest = sure[sure.size() - 1 - strays];
  const float far_margin = 2 * step + (greatest - least) / 5;
  const float near_margin = 2 * step + (greatest - least) / 3;
  FoundRange found;
  found.range = {static_cast<int>(std::floor(least - far_margin)),
                 static_cast<int>(std::ceil(greatest + near_margin))};
  found.certain = {static_cast<int>(least) + step, static_cast<int>(greatest) - step};
  found.looks_swapped = sure[sure.size() * 9 / 10] < -0.5F;
  if (found.range.count() > MaxDisparities) {
    found.range = busiest_range(sure);
    found.clipped = least < found.range.min || greatest > found.range.max;
  }
  return found;
}

}  // namespace rungs::stereo
