#pragma once

#include <array>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/device.hpp>

#include "stereoDisparity/io/calibration.hpp"

namespace rungs::stereo {

// The things that a run can write. A path is empty if that one is not wanted.
enum Product { Disparities, Picture, Depth, Cloud };
constexpr std::array Products = {Disparities, Picture, Depth, Cloud};
using ProductPaths = std::array<Path, Products.size()>;
constexpr std::array<const char*, Products.size()> ProductFlags = {"output", "picture", "depth",
                                                                   "cloud"};
constexpr std::array<const char*, Products.size()> ProductExtensions = {".pfm", ".png", ".pfm",
                                                                        ".ply"};

// In a sequence, this stands for the frame's name in the paths of products and of the truth.
constexpr std::string_view FrameMark = "{}";

struct FramePaths {
  Path left;
  Path right;
  Path truth;
  ProductPaths products;
};

struct Options {
  DeviceRequest device;
  FramePaths paths;
  bool sequence = false;  // `left` and `right` are folders.
  bool classic = false;   // Prints both checksums, and writes the two PGM files.
  bool compare = false;

  Settings settings;  // But for the range, which these give. An end that is missing must be found.
  std::optional<int> min_disparity;
  std::optional<int> max_disparity;

  Path calibration_file;
  std::optional<Calibration> calibration;
};

Options parse_options(const CommandLine& line);

inline bool is_png(const Path& path) { return lowercase(path.extension()) == ".png"; }
constexpr const char* name_of(Method method) { return method == Method::Sad ? "sad" : "sgm"; }

}  // namespace rungs::stereo
