// Writes PNG files. A target that includes this links PNG::PNG.
#pragma once

#include <png.h>

#include <bit>
#include <cerrno>
#include <concepts>
#include <csetjmp>
#include <cstdint>
#include <cstring>
#include <rungs/fail.hpp>
#include <rungs/output_file.hpp>
#include <vector>

namespace rungs {

// `samples` holds the rows from the top down, unpadded, with 1 (grey) or 3 (RGB) channels.
// The caller commits the file.
template <class Sample>
  requires std::same_as<Sample, std::uint8_t> || std::same_as<Sample, std::uint16_t>
void write_png(OutputFile& file, const Sample* samples, int width, int height, int channels) {
  std::vector<png_bytep> rows(height);
  for (std::size_t y = 0; y < rows.size(); ++y)
    rows[y] = reinterpret_cast<png_bytep>(const_cast<Sample*>(samples + y * width * channels));

  const auto stop = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, stop, nullptr);
  png_infop info = png_create_info_struct(png);
  if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {
    const int reason = errno;
    png_destroy_write_struct(&png, &info);
    fail("cannot write {}: {}", file.path().string(), std::strerror(reason));
  }
  png_init_io(png, file.stream());
  png_set_IHDR(png, info, width, height, 8 * sizeof(Sample),
               channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // The defaults try every filter on every row and search hard, which costs more than most jobs.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
  png_set_compression_level(png, 1);
  png_set_rows(png, info, rows.data());
  constexpr bool Swap = std::endian::native == std::endian::little;
  png_write_png(png, info, Swap ? PNG_TRANSFORM_SWAP_ENDIAN : PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
}

}  // namespace rungs
