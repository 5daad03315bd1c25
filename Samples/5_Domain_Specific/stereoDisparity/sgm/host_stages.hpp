// The CPU back end's stages before and after the paths.
#pragma once

#include <algorithm>
#include <vector>

#include "stereoDisparity/sgm/rules.hpp"

namespace rungs::stereo {

// 16-bit values that may be read a few pixels beyond the border, where the edge repeats.
class Plane {
 public:
  static constexpr int Margin = std::max(CensusRadiusX, GuidedSpacing);
  static constexpr int Slack = 64;  // A vector may start at the last pixel.

  Plane(int width, int height)
      : width_(width), height_(height), values_(stride() * height + Slack) {}

  std::int16_t* row(int y) { return &values_[clamp_index(y, height_) * stride() + Margin]; }
  const std::int16_t* row(int y) const { return const_cast<Plane*>(this)->row(y); }

  // Call it once a row is written.
  void repeat_edges(int y) {
    std::fill_n(row(y) - Margin, Margin, row(y)[0]);
    std::fill_n(row(y) + width_, Margin, row(y)[width_ - 1]);
  }

 private:
  std::size_t stride() const { return width_ + 2 * Margin; }

  int width_;
  int height_;
  std::vector<std::int16_t> values_;
};

void convert_to_grey(const ImageView& image, Plane& grey);

// Turns each pixel's winner into its disparity.
class Filters {
 public:
  static constexpr int BytesPerPixel = 5;

  explicit Filters(const Job& job);

  // Takes one row's winners. Threads may give different rows at once.
  void take_row(int y, const std::vector<Winner>& winners);
  void finish(const Plane& grey, float* disparities);

 private:
  void median();
  void remove_speckles();
  void fill_holes();

  Job job_;
  Plane levels_;
  Plane scratch_;
};

}  // namespace rungs::stereo
