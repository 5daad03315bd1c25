// What every back end starts from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <rungs/arithmetic.hpp>
#include <string>

#include "stereoDisparity/stereo.hpp"

namespace rungs::stereo {

// Back ends number the disparities from the largest down: candidate i is range.max - i. A pixel's
// candidates are then consecutive pixels of the right image, and a tie goes to the lowest i.
struct Job {
  int width = 0;
  int height = 0;
  Settings settings;

  constexpr std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
  constexpr int candidates() const { return settings.range.count(); }
  bool operator==(const Job&) const = default;
};

// A key holds a cost above its candidate, so that one minimum finds both and settles ties.
constexpr int CandidateBits = 10;
constexpr int CandidateMask = (1 << CandidateBits) - 1;
static_assert(MaxDisparities == 1 << CandidateBits);

// These two throw unless everything is within the library's limits.
void validate(const Job& job);
void validate(const Job& job, const ImageView& left, const ImageView& right);

std::string describe(const Job& job);

RUNGS_HOST_DEVICE inline int clamp_index(int index, int size) {
  return std::min(std::max(index, 0), size - 1);
}

constexpr int colours(const ImageView& image) { return image.channels == 1 ? 1 : 3; }

// Beyond its border, an image repeats its edge.
RUNGS_HOST_DEVICE inline const std::uint8_t* pixel_at(const ImageView& image, int x, int y) {
  const std::size_t pitch = image.pitch != 0 ? image.pitch : image.width * image.channels;
  return image.pixels + clamp_index(y, image.height) * pitch +
         clamp_index(x, image.width) * image.channels;
}

}  // namespace rungs::stereo
