#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include "stereoDisparity/io/decode_file.hpp"
#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {
namespace {

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = stop;
    // After a warning, libjpeg would go on and invent the pixels that it lacks.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0) stop(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Image read(std::string_view bytes) {
    attempt([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
      jpeg_read_header(&jpeg_, TRUE);
    });
    if (jpeg_.out_color_space != JCS_GRAYSCALE && jpeg_.out_color_space != JCS_RGB)
      fail("it is a JPEG for print, in CMYK.\nSave it as RGB.");
    Image image(jpeg_.image_width, jpeg_.image_height, jpeg_.num_components, 255);
    const std::string exif = find_exif();
    attempt([&] {
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < image.height; ++y) {
        JSAMPROW row = image.row(y);
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_decompress(&jpeg_);
    });
    return upright(std::move(image), exif);
  }

 private:
  template <class Calls>
  void attempt(Calls calls) {
    if (!jumps_out(landing_, calls)) return;
    char complaint[JMSG_LENGTH_MAX];
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), complaint);
    fail("it is a damaged JPEG: {}", complaint);
  }

  static void stop(j_common_ptr jpeg) {
    std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->landing_, 1);
  }

  std::string find_exif() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
      const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
      if (data.starts_with(ExifTag)) return std::string(data.substr(ExifTag.size()));
    }
    return {};
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf landing_{};
};

}  // namespace

Image decode_jpeg(std::string_view bytes) { return JpegReader().read(bytes); }

}  // namespace rungs::stereo
