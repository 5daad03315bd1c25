#pragma once

#include "stereoDisparity/io/maps.hpp"
#include "stereoDisparity/io/pair.hpp"

namespace rungs::stereo {

Map reference_map(const Pair& pair, const Settings& settings);

// Fails, naming the first pixel that differs. NaN differs from everything.
void require_same(const Map& map, const Map& reference);

// Of the pixels whose truth is known, those that are holes or off by more than the tolerance.
struct Score {
  static constexpr float Tolerance = 2;
  std::size_t known = 0;
  std::size_t wrong = 0;

  double percent_wrong() const { return 100.0 * wrong / known; }
};

Score score(const Map& map, const Map& truth);

}  // namespace rungs::stereo
