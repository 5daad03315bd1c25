#pragma once

#include <string>
#include <vector>

#include "stereoDisparity/app/options.hpp"
#include "stereoDisparity/io/pair.hpp"

namespace rungs::stereo {

// A pair that is ready to be matched.
struct LoadedFrame {
  Pair pair;
  Settings settings;
  bool range_was_found = false;
  bool looks_swapped = false;
  std::optional<Map> truth;
  std::optional<Calibration> calibration;
  std::vector<std::string> warnings;
};

LoadedFrame load_frame(const FramePaths& paths, const Options& options);

}  // namespace rungs::stereo
