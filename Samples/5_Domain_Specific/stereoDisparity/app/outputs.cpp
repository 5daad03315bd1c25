#include "stereoDisparity/app/outputs.hpp"

namespace rungs::stereo {

Outputs::Outputs(const FramePaths& paths, const Options& options) {
  const std::vector<Path> inputs = {paths.left, paths.right, paths.truth, options.calibration_file};
  for (const Product product : Products)
    if (!paths.products[product].empty())
      files_[product] = std::make_unique<OutputFile>(paths.products[product], inputs);
}

void Outputs::write(const LoadedFrame& frame, const Map& disparities) {
  if (const auto& file = files_[Disparities])
    (is_png(file->path()) ? write_kitti_png : write_pfm)(*file, disparities);
  if (files_[Picture]) write_picture(*files_[Picture], disparities);
  if (frame.calibration) {
    const Map depths = depth_of(disparities, *frame.calibration);
    if (files_[Depth]) write_pfm(*files_[Depth], depths);
    if (files_[Cloud])
      write_point_cloud(*files_[Cloud], depths, frame.pair.left.view(), *frame.calibration);
  }
  for (const auto& file : files_)
    if (file) file->commit();
}

}  // namespace rungs::stereo
