#include "stereoDisparity/io/image.hpp"

#include <rungs/host_memory.hpp>

#include "stereoDisparity/io/decode_file.hpp"

namespace rungs::stereo {

Image::Image(std::int64_t width, std::int64_t height, int channels, int maxval)
    : width(width), height(height), channels(channels), maxval(maxval) {
  if (width < 1 || width > MaxSide || height < 1 || height > MaxSide)
    fail("it claims to be {}x{}, and a side must be from 1 to {}", width, height, MaxSide);
  const std::size_t size = pixel_bytes() * width * height;
  require_host_memory(size, "it");
  bytes = std::make_unique_for_overwrite<std::uint8_t[]>(size);
}

Image read_image(const Path& path) {
  return decode_file(path, [](std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
    if (bytes.size() > 1 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7')
      return decode_pnm(bytes);
    fail("it is not a PNG, JPEG or PNM image");
  });
}

}  // namespace rungs::stereo
