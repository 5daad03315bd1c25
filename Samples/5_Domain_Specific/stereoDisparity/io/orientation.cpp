#include <libexif/exif-data.h>

#include <algorithm>
#include <string>

#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {
namespace {

int orientation_in(std::string_view exif) {
  if (exif.empty()) return 1;
  const std::string block = std::string(ExifTag).append(exif);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!data) return 1;
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

Image upright(Image image, std::string_view exif) {
  const int orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return image;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

  Image turned(transposed ? image.height : image.width, transposed ? image.width : image.height,
               image.channels, image.maxval);
  const std::size_t size = image.pixel_bytes();
#pragma omp parallel for
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) {
      const int i = transposed ? y : x;
      const int j = transposed ? x : y;
      const std::uint8_t* row = image.row(from_bottom ? image.height - 1 - j : j);
      std::copy_n(row + size * (from_right ? image.width - 1 - i : i), size,
                  turned.row(y) + size * x);
    }
  }
  return turned;
}

}  // namespace rungs::stereo
