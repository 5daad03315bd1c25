#include <algorithm>
#include <array>
#include <cmath>
#include <rungs/png.hpp>

#include "stereoDisparity/io/maps.hpp"

namespace rungs::stereo {
namespace {

using Colour = std::array<std::uint8_t, 3>;
constexpr int Shades = 1024;

std::array<Colour, Shades> make_palette() {
  constexpr std::array<Colour, 7> Stops = {{{38, 28, 110},
                                            {45, 105, 215},
                                            {35, 195, 205},
                                            {110, 220, 95},
                                            {245, 220, 60},
                                            {245, 125, 35},
                                            {180, 25, 30}}};
  std::array<Colour, Shades> palette{};
  for (int shade = 0; shade < Shades; ++shade) {
    const int place = shade * (Stops.size() - 1);
    const Colour& from = Stops[place / Shades];
    const Colour& to = Stops[place / Shades + 1];
    for (int c = 0; c < 3; ++c)
      palette[shade][c] = from[c] + (to[c] - from[c]) * (place % Shades) / Shades;
  }
  return palette;
}

// The disparities at the palette's ends. A few wrong pixels must not flatten the rest.
std::pair<float, float> find_ends(const Map& map) {
  std::vector<float> sample;
  const std::size_t step = map.values.size() / 20000 | 1;
  for (std::size_t i = 0; i < map.values.size(); i += step)
    if (std::isfinite(map.values[i])) sample.push_back(map.values[i]);
  if (sample.empty()) return {0, 1};
  std::ranges::sort(sample);
  const std::size_t strays = sample.size() / 200;
  return {sample[strays], std::max(sample[sample.size() - 1 - strays], sample[strays] + 1)};
}

}  // namespace

void write_picture(OutputFile& file, const Map& map) {
  const std::array<Colour, Shades> palette = make_palette();
  const auto [far, near] = find_ends(map);
  const float shades_per_pixel = Shades / (near - far);
  std::vector<std::uint8_t> samples(3 * map.values.size());
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    if (!std::isfinite(map.values[i])) continue;
    const auto shade = static_cast<int>((map.values[i] - far) * shades_per_pixel);
    std::ranges::copy(palette[std::clamp(shade, 0, Shades - 1)], &samples[3 * i]);
  }
  write_png(file, samples.data(), map.width, map.height, 3);
}

}  // namespace rungs::stereo
