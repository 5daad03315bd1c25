// Files that hold a number for each pixel.
#pragma once

#include <rungs/output_file.hpp>
#include <vector>

#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {

// Rows from the top down. Infinity marks a pixel without a value.
struct Map {
  int width = 0;
  int height = 0;
  std::vector<float> values;
};

// KITTI's PNG holds 256 times the disparity in 16 bits, with 0 for none.
constexpr Range KittiRange = {0, 255};

// A PFM, or a PNG in KITTI's form.
Map read_map(const Path& path);

void write_pfm(OutputFile& file, const Map& map);
void write_kitti_png(OutputFile& file, const Map& map);

// The classic run counts from the middle of its range, with the other sign.
constexpr int classic_value(float disparity) { return 8 - static_cast<int>(disparity); }
std::uint32_t classic_checksum(const Map& map);
void write_classic_pgm(OutputFile& file, const Map& map);

// A PNG that goes from blue for far to red for near, with black for holes.
void write_picture(OutputFile& file, const Map& map);

}  // namespace rungs::stereo
