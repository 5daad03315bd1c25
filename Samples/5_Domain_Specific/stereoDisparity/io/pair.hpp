#pragma once

#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {

// Two images of one size, both grey or both RGB, with a maxval of 255.
struct Pair {
  Image left;
  Image right;
};

Pair read_pair(const Path& left, const Path& right);

}  // namespace rungs::stereo
