#pragma once

#include <algorithm>
#include <vector>

#include "stereoDisparity/sgm/rules.hpp"

namespace rungs::stereo {

// The reference's image type. Coordinates beyond the border are clamped to it.
template <class T>
struct ReferenceImage {
  explicit ReferenceImage(const Job& job)
      : width(job.width), height(job.height), values(job.pixels()) {}

  T& at(int x, int y) { return values[get_index(x, y)]; }
  const T& at(int x, int y) const { return values[get_index(x, y)]; }
  std::size_t get_index(int x, int y) const {
    return std::size_t{1} * std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1);
  }

  int width;
  int height;
  std::vector<T> values;
};

// Turns each pixel's best candidate into its disparity. `grey` is the left image.
std::vector<float> apply_reference_filters(const Job& job, const ReferenceImage<Winner>& winners,
                                           const ReferenceImage<Grey>& grey);

}  // namespace rungs::stereo
