#include "stereoDisparity/io/maps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <rungs/png.hpp>
#include <sstream>

#include "stereoDisparity/io/decode_file.hpp"

namespace rungs::stereo {
namespace {

constexpr float KittiScale = 256;
constexpr bool LittleEndian = std::endian::native == std::endian::little;

// The sign of a PFM's scale gives the byte order, and its rows go from the bottom up.
Map decode_pfm(std::string_view bytes) {
  std::istringstream header(std::string(bytes.substr(0, 256)));
  std::string magic;
  Map map;
  double scale = 0;
  header >> magic >> map.width >> map.height >> scale;
  if (!header || header.eof() || scale == 0 || map.width < 1 || map.height < 1)
    fail("its PFM header is damaged");
  std::size_t start = header.tellg();
  start += bytes.substr(start, 2) == "\r\n" ? 2 : 1;
  const std::size_t row_bytes = sizeof(float) * map.width;
  if ((bytes.size() - start) / row_bytes < static_cast<std::size_t>(map.height))
    fail("it is cut short of {}x{} values", map.width, map.height);

  map.values.resize(static_cast<std::size_t>(map.width) * map.height);
  auto* const to = reinterpret_cast<char*>(map.values.data());
  for (int y = 0; y < map.height; ++y)
    bytes.copy(to + y * row_bytes, row_bytes, start + (map.height - 1 - y) * row_bytes);
  if ((scale < 0) != LittleEndian)
    for (float& value : map.values)
      value = std::bit_cast<float>(std::byteswap(std::bit_cast<std::uint32_t>(value)));
  return map;
}

Map decode_kitti_png(std::string_view bytes) {
  const Image image = decode_png(bytes);
  if (!image.deep() || image.channels != 1)
    fail("a PNG of disparities must be 16-bit grey, with 256 to a pixel");
  Map map{image.width, image.height, std::vector<float>(image.samples())};
  std::transform(image.deep_samples(), image.deep_samples() + image.samples(), map.values.begin(),
                 [](int value) {
                   return value == 0 ? std::numeric_limits<float>::infinity() : value / KittiScale;
                 });
  return map;
}

}  // namespace

Map read_map(const Path& path) {
  return decode_file(path, [](std::string_view bytes) {
    if (bytes.starts_with("Pf")) return decode_pfm(bytes);
    if (bytes.starts_with("\x89PNG")) return decode_kitti_png(bytes);
    fail("it is neither a one-channel PFM nor a 16-bit PNG");
  });
}

void write_pfm(OutputFile& file, const Map& map) {
  file.write(fmt::format("Pf\n{} {}\n{}\n", map.width, map.height, LittleEndian ? "-1.0" : "1.0"));
  for (int y = map.height - 1; y >= 0; --y)
    file.write(&map.values[y * map.width], sizeof(float) * map.width);
}

void write_kitti_png(OutputFile& file, const Map& map) {
  std::vector<std::uint16_t> samples(map.values.size());
  std::ranges::transform(map.values, samples.begin(), [](float disparity) -> std::uint16_t {
    // A true 0 becomes the least value that does not mean a hole.
    return std::isfinite(disparity) ? std::max(disparity * KittiScale, 1.0F) : 0;
  });
  write_png(file, samples.data(), map.width, map.height, 1);
}

std::uint32_t classic_checksum(const Map& map) {
  std::uint32_t sum = 0;
  for (const float disparity : map.values) sum += classic_value(disparity);
  return sum;
}

void write_classic_pgm(OutputFile& file, const Map& map) {
  std::vector<std::uint8_t> samples(map.values.size());
  std::ranges::transform(map.values, samples.begin(),
                         [](float disparity) { return 20 * classic_value(disparity); });
  file.write(fmt::format("P5\n{}\n{}\n255\n", map.width, map.height));
  file.write(samples.data(), samples.size());
}

}  // namespace rungs::stereo
