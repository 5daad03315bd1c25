#pragma once

#include <rungs/output_file.hpp>

#include "stereoDisparity/app/frame.hpp"

namespace rungs::stereo {

// A frame's product files. Opening them before the match proves that its result can be saved.
class Outputs {
 public:
  Outputs(const FramePaths& paths, const Options& options);
  void write(const LoadedFrame& frame, const Map& disparities);

 private:
  std::array<std::unique_ptr<OutputFile>, Products.size()> files_;
};

}  // namespace rungs::stereo
