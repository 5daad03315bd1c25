#include <png.h>

#include <bit>
#include <string>
#include <vector>

#include "stereoDisparity/io/decode_file.hpp"
#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {
namespace {

// libpng's simpler interface would alter 16-bit and gamma-tagged pixels.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, ignore)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read() {
    if (info_ == nullptr) throw std::bad_alloc();
    attempt([&] {
      png_set_read_fn(png_, this, supply);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Image says it better.
      png_read_info(png_, info_);
    });
    const bool colour = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0;
    Image image(png_get_image_width(png_, info_), png_get_image_height(png_, info_), colour ? 3 : 1,
                png_get_bit_depth(png_, info_) == 16 ? 65535 : 255);
    std::vector<png_bytep> rows(image.height);
    for (int y = 0; y < image.height; ++y) rows[y] = image.row(y);
    attempt([&] {
      png_set_expand(png_);
      png_set_strip_alpha(png_);
      if (std::endian::native == std::endian::little) png_set_swap(png_);
      png_read_image(png_, rows.data());
      png_read_end(png_, info_);
    });
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &size, &exif);
    return upright(std::move(image), {reinterpret_cast<char*>(exif), size});
  }

 private:
  template <class Calls>
  void attempt(Calls calls) {
    if (jumps_out(png_jmpbuf(png_), calls)) fail("it is a damaged PNG: {}", complaint_);
  }

  static void stop(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->complaint_ = message;
    png_longjmp(png, 1);
  }
  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}
  static void supply(png_structp png, png_bytep to, std::size_t size) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) png_error(png, "it is cut short");
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(to), size));
  }

  std::string_view unread_;
  std::string complaint_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_png(std::string_view bytes) { return PngReader(bytes).read(); }

}  // namespace rungs::stereo
