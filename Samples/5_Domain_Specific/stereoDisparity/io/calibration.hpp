// From disparities to space. x is to the right, y is down and z is ahead of the left camera, all in
// the baseline's unit.
#pragma once

#include <array>
#include <optional>

#include "stereoDisparity/io/maps.hpp"

namespace rungs::stereo {

struct Calibration {
  double focal = 0;  // In pixels, like all but the baseline.
  double baseline = 0;
  double offset = 0;  // The right principal point's x less the left's.
  std::optional<std::array<double, 2>> principal_point = {};  // The image's middle if unknown.
  int width = 0;  // Of the images that were calibrated; 0 if unknown.
  int height = 0;
};

// Reads Middlebury's calib.txt.
Calibration read_calibration(const Path& path);

// The calibration for images that were resized. Refuses another shape, which means a crop.
Calibration resized(Calibration calibration, int width, int height);

// Infinite for holes, and for disparities at or beyond the horizon.
Map depth_of(const Map& disparities, const Calibration& calibration);

// A binary PLY with a coloured point for each finite depth.
void write_point_cloud(OutputFile& file, const Map& depths, const ImageView& colours,
                       const Calibration& calibration);

}  // namespace rungs::stereo
