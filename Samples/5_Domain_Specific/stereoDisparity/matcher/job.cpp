#include "stereoDisparity/matcher/job.hpp"

#include <rungs/fail.hpp>
#include <string_view>

namespace rungs::stereo {
namespace {

void require_between(std::string_view what, int value, int least, int most) {
  if (value < least || value > most)
    fail("{} is {}, and must be from {} to {}", what, value, least, most);
}

void validate(const SadSettings& sad) {
  require_between("the window", sad.window, 1, MaxWindow);
  if (sad.window % 2 == 0) fail("the window is {}, and must be odd to have a centre", sad.window);
}

void validate(const SgmSettings& sgm) {
  require_between("the small penalty", sgm.small_penalty, 0, MaxPenalty);
  require_between("the large penalty", sgm.large_penalty, sgm.small_penalty, MaxPenalty);
  require_between("the uniqueness", sgm.uniqueness, 0, 99);
  require_between("the left-right tolerance", sgm.left_right.value_or(0), 0, MaxDisparities);
  require_between("the speckle size", sgm.speckle, 0, MaxSide * MaxSide);
}

}  // namespace

void validate(const Job& job) {
  require_between("the width", job.width, 1, MaxSide);
  require_between("the height", job.height, 1, MaxSide);
  const Range range = job.settings.range;
  require_between("the least disparity", range.min, -MaxSide, MaxSide);
  require_between("the greatest disparity", range.max, range.min, MaxSide);
  require_between("the number of disparities", range.count(), 1, MaxDisparities);
  if (job.settings.method == Method::Sad)
    validate(job.settings.sad);
  else
    validate(job.settings.sgm);
}

void validate(const Job& job, const ImageView& left, const ImageView& right) {
  for (const ImageView& image : {left, right}) {
    if (image.pixels == nullptr) fail("an image has no pixels");
    if (image.width != job.width || image.height != job.height)
      fail("an image is {}x{}, and the matcher is for {}x{}", image.width, image.height, job.width,
           job.height);
    if (image.channels != 1 && image.channels != 3 && image.channels != 4)
      fail("an image has {} channels, and must have 1, 3 or 4", image.channels);
    if (image.pitch != 0 && image.pitch < static_cast<std::size_t>(image.width) * image.channels)
      fail("an image's pitch, {} bytes, is less than one of its rows", image.pitch);
  }
  if (colours(left) != colours(right)) fail("one image is grey and the other is in colour");
}

std::string describe(const Job& job) {
  return fmt::format("matching {}x{} over {} disparities", job.width, job.height, job.candidates());
}

}  // namespace rungs::stereo
