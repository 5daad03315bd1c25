#pragma once

#include <string>
#include <vector>

#include "stereoDisparity/app/options.hpp"

namespace rungs::stereo {

struct ListedFrame {
  std::string name;
  FramePaths paths;  // `left` or `right` is empty if that folder lacks this frame.
};

// Pairs the images of two folders, in natural order, and fills in the patterns of the other paths.
std::vector<ListedFrame> list_frames(const FramePaths& folders);

}  // namespace rungs::stereo
