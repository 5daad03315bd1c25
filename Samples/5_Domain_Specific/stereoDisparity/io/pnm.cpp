#include <algorithm>
#include <cstdio>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "stereoDisparity/io/decode_file.hpp"
#include "stereoDisparity/io/image.hpp"

#include <netpbm/pam.h>  // Last, because it defines macros with common names.

namespace rungs::stereo {
namespace {

// libnetpbm has one error handler for the whole process, and gives it no context.
// Not a template: each instance would have a mutex of its own.
void attempt(const std::function<void()>& calls) {
  static std::mutex turn;
  const std::lock_guard lock(turn);
  static std::string complaint;
  std::jmp_buf landing;
  pm_setusererrormsgfn([](const char* message) { complaint = message; });
  pm_setjmpbuf(&landing);
  const bool failed = jumps_out(landing, std::cref(calls));
  pm_setjmpbuf(nullptr);
  if (failed) fail("it is a damaged PNM: {}", complaint);
}

// Binary grey and RGB are copied whole: the library would widen each sample to 64 bits and back.
void copy_raster(std::string_view bytes, std::size_t start, const Image& image) {
  const std::size_t size = image.pixel_bytes() * image.width * image.height;
  if (bytes.substr(start - 1, 2) == "\r\n" && bytes.size() - start == size + 1) ++start;
  if (bytes.size() - start < size) fail("it is a damaged PNM: it is cut short");
  const auto* from = reinterpret_cast<const std::uint8_t*>(bytes.data() + start);
  int highest = 0;
  if (image.deep()) {
    std::uint16_t* to = image.deep_samples();
    for (std::size_t i = 0; i < size / 2; ++i) {
      to[i] = from[2 * i] << 8 | from[2 * i + 1];
      highest = std::max<int>(highest, to[i]);
    }
  } else {
    std::copy_n(from, size, image.bytes.get());
    if (image.maxval < 255) highest = *std::max_element(from, from + size);
  }
  if (highest > image.maxval)
    fail("it is a damaged PNM: a sample is {}, above its maxval of {}", highest, image.maxval);
}

void read_rows(const pam& header, const Image& image) {
  std::vector<sample> samples(static_cast<std::size_t>(image.width) * header.depth);
  std::vector<tuple> row(image.width);
  for (std::size_t x = 0; x < row.size(); ++x) row[x] = &samples[x * header.depth];
  std::size_t next = 0;
  for (int y = 0; y < image.height; ++y) {
    attempt([&] { pnm_readpamrow(&header, row.data()); });
    for (const sample* pixel : row) {
      for (int c = 0; c < image.channels; ++c, ++next) {
        if (image.deep())
          image.deep_samples()[next] = pixel[c];
        else
          image.bytes[next] = pixel[c];
      }
    }
  }
}

}  // namespace

Image decode_pnm(std::string_view bytes) {
  std::string text;
  if (bytes[1] <= '3') bytes = text.append(bytes).append("\n");  // The last number needs an end.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
      fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "rb"), std::fclose);
  if (!stream) throw std::bad_alloc();

  pam header{};
  attempt([&] { pnm_readpaminit(stream.get(), &header, PAM_STRUCT_SIZE(tuple_type)); });
  if (header.depth > 4) fail("it has {} channels, and an image has up to 4", header.depth);
  Image image(header.width, header.height, header.depth < 3 ? 1 : 3, header.maxval);
  if (header.format == RPGM_FORMAT || header.format == RPPM_FORMAT)
    copy_raster(bytes, std::ftell(stream.get()), image);
  else
    read_rows(header, image);
  return image;
}

}  // namespace rungs::stereo
