// The view's flags. `nbody` parses them too, so nothing here may need OpenGL.
#pragma once

#include <filesystem>
#include <optional>

#include "nbody/io/run_record.hpp"

namespace nbody {

enum class Preset { Shell, Galaxy, Collision, Ring, Clusters, Random, Expand };

inline Names<Preset> preset_names() {
  return {{"shell", Preset::Shell},         {"galaxy", Preset::Galaxy},
          {"collision", Preset::Collision}, {"ring", Preset::Ring},
          {"clusters", Preset::Clusters},   {"random", Preset::Random},
          {"expand", Preset::Expand}};
}

enum class Style { Points, Sprites, Colour };

inline Names<Style> style_names() {
  return {{"points", Style::Points}, {"sprites", Style::Sprites}, {"colour", Style::Colour}};
}

struct Look {
  Style style = Style::Colour;
  double point_size = 1;
  double brightness = 1;

  bool operator==(const Look&) const = default;
};

constexpr int MostStepsPerFrame = 1'000'000;

struct ViewOptions {
  std::optional<Preset> preset;  // None when -model or -input gives the bodies.
  bool fullscreen = false;
  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> frames;
  int steps_per_frame = 1;
  int width = 1280;
  int height = 720;
  Look look;
  std::optional<double> turn;  // In degrees.
  std::optional<double> tilt;
  double zoom = 1;
  bool host_copy = false;
};

}  // namespace nbody
