#include "stereoDisparity/app/frame.hpp"

#include <algorithm>
#include <cmath>
#include <rungs/fail.hpp>

namespace rungs::stereo {
namespace {

constexpr const char* SwappedWarning =
    "the images look swapped: nearly all disparities are negative.\nExchange -left and -right.";

bool fits_kitti(Range range) { return range.min >= KittiRange.min && range.max <= KittiRange.max; }

// Finds the ends of the range that the user left open.
void complete_range(LoadedFrame& frame, const Options& options, bool for_kitti) {
  FoundRange found = find_range(frame.pair.left.view(), frame.pair.right.view());
  if (for_kitti && fits_kitti(found.certain))
    found.range = {std::max(found.range.min, KittiRange.min),
                   std::min(found.range.max, KittiRange.max)};
  Range& range = frame.settings.range = found.range;
  if (const auto least = options.min_disparity)
    range = {*least, std::clamp(found.range.max, *least, *least + MaxDisparities - 1)};
  if (const auto most = options.max_disparity)
    range = {std::clamp(found.range.min, *most - MaxDisparities + 1, *most), *most};

  frame.range_was_found = true;
  frame.looks_swapped = found.looks_swapped;
  if (found.looks_swapped) frame.warnings.emplace_back(SwappedWarning);
  if (!found.reliable)
    frame.warnings.emplace_back(
        "too little of the images matches to find their range, so it is a guess.\n"
        "Check that the pair is rectified, or give -min-disparity and -max-disparity.");
  if (found.clipped)
    frame.warnings.push_back(
        fmt::format("the scene spans more than {} disparities, so parts of it will be wrong.\n"
                    "Shrink the images to match all of it.",
                    MaxDisparities));
}

Map read_truth(const Path& path, const Image& image) {
  Map truth = read_map(path);
  if (truth.width != image.width || truth.height != image.height)
    fail("{} is {}x{}, and the images are {}x{}", path.string(), truth.width, truth.height,
         image.width, image.height);
  if (std::ranges::none_of(truth.values, [](float value) { return std::isfinite(value); }))
    fail("{} has no known disparity", path.string());
  return truth;
}

}  // namespace

LoadedFrame load_frame(const FramePaths& paths, const Options& options) {
  LoadedFrame frame;
  frame.pair = read_pair(paths.left, paths.right);
  frame.settings = options.settings;
  const Image& left = frame.pair.left;
  if (!paths.truth.empty()) frame.truth = read_truth(paths.truth, left);
  if (const auto& calibration = options.calibration) {
    frame.calibration = resized(*calibration, left.width, left.height);
    if (calibration->width != 0 && calibration->width != left.width)
      frame.warnings.push_back(fmt::format("the calibration was scaled from a width of {} to {}",
                                           calibration->width, left.width));
  }

  const bool for_kitti = is_png(paths.products[Disparities]);
  if (!options.min_disparity || !options.max_disparity) complete_range(frame, options, for_kitti);
  if (const Range range = frame.settings.range; for_kitti && !fits_kitti(range))
    fail("a 16-bit PNG holds disparities from {} to {}, and the range is {} to {}.\n{}",
         KittiRange.min, KittiRange.max, range.min, range.max,
         frame.looks_swapped ? "The images look swapped: exchange -left and -right."
                             : "Write a .pfm, or give a range that fits.");
  return frame;
}

}  // namespace rungs::stereo
