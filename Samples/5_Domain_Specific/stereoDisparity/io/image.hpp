#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "stereoDisparity/stereo.hpp"

namespace rungs::stereo {

using Path = std::filesystem::path;

// Grey or RGB samples as a file holds them, rows from the top down. A sample is a byte, or 16 bits
// in the machine's order if the maxval is above 255.
struct Image {
  Image() = default;
  // Refuses a size beyond the limits. The memory stays untouched, so a header that lies is cheap.
  Image(std::int64_t width, std::int64_t height, int channels, int maxval);

  bool deep() const { return maxval > 255; }
  std::size_t samples() const { return static_cast<std::size_t>(width) * height * channels; }
  std::size_t pixel_bytes() const { return deep() ? 2 * channels : channels; }
  std::uint8_t* row(int y) const { return bytes.get() + pixel_bytes() * width * y; }
  std::uint16_t* deep_samples() const { return reinterpret_cast<std::uint16_t*>(bytes.get()); }
  ImageView view() const { return {bytes.get(), width, height, channels}; }

  int width = 0;
  int height = 0;
  int channels = 1;
  int maxval = 255;
  std::unique_ptr<std::uint8_t[]> bytes;
};

// Reads a PNG, JPEG or PNM file, whatever its name says, and turns it upright.
Image read_image(const Path& path);

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_pnm(std::string_view bytes);

// Applies the orientation in an EXIF block, given without the tag that a JPEG puts before it.
constexpr std::string_view ExifTag("Exif\0\0", 6);
Image upright(Image image, std::string_view exif);

}  // namespace rungs::stereo
