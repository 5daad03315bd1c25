#include "stereoDisparity/io/pair.hpp"

#include <algorithm>
#include <bit>
#include <future>
#include <numeric>
#include <rungs/fail.hpp>
#include <vector>

namespace rungs::stereo {
namespace {

// The values from `first` to `first + count - 1` are spread over a byte.
struct Exposure {
  int first = 0;
  int count = 0;
};

// Cameras put 10, 12 or 14 bits in a 16-bit file, and thermal ones use a narrow band of those, so
// the values decide, but for a few hot or dead pixels. Both images get the same exposure.
Exposure find_exposure(const std::vector<const Image*>& images) {
  std::vector<std::size_t> up_to(1 << 16);
  for (const Image* image : images)
    for (std::size_t i = 0; i < image->samples(); ++i) ++up_to[image->deep_samples()[i]];
  std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
  const std::size_t strays = up_to.back() / 10000;
  const int low = std::ranges::upper_bound(up_to, strays) - up_to.begin();
  const int high = std::ranges::lower_bound(up_to, up_to.back() - strays) - up_to.begin();

  const auto holding = [](unsigned top) -> int { return std::max(256U, std::bit_ceil(top + 1)); };
  const int whole = std::min(holding(high), images.front()->maxval + 1);
  const bool narrow = whole > 256 && high - low < whole / 4;
  return narrow ? Exposure{low, holding(high - low)} : Exposure{0, whole};
}

void expose(Image& image, Exposure exposure) {
  std::vector<std::uint8_t> table(1 << 16);
  for (int value = 0; value < std::ssize(table); ++value)
    table[value] = std::clamp((value - exposure.first) * 256 / exposure.count, 0, 255);
  Image bytes(image.width, image.height, image.channels, 255);
  std::transform(image.deep_samples(), image.deep_samples() + image.samples(), bytes.bytes.get(),
                 [&](int value) { return table[value]; });
  image = std::move(bytes);
}

void stretch(Image& image) {
  std::for_each_n(image.bytes.get(), image.samples(), [maxval = image.maxval](std::uint8_t& value) {
    value = (value * 255 + maxval / 2) / maxval;
  });
  image.maxval = 255;
}

void make_grey(Image& image) {
  Image grey(image.width, image.height, 1, 255);
  const std::uint8_t* rgb = image.bytes.get();
  for (std::size_t i = 0; i < grey.samples(); ++i, rgb += 3)
    grey.bytes[i] = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8;
  image = std::move(grey);
}

}  // namespace

Pair read_pair(const Path& left_path, const Path& right_path) {
  std::future<Image> reading_right = std::async(std::launch::async, read_image, right_path);
  Image left = read_image(left_path);
  Image right = reading_right.get();
  if (left.width != right.width || left.height != right.height)
    fail("the images differ in size: {} is {}x{}, and {} is {}x{}", left_path.string(), left.width,
         left.height, right_path.string(), right.width, right.height);

  if (left.deep() && left.maxval == right.maxval) {
    const Exposure exposure = find_exposure({&left, &right});
    expose(left, exposure);
    expose(right, exposure);
  }
  const int channels = std::min(left.channels, right.channels);
  for (Image* image : {&left, &right}) {
    if (image->deep()) expose(*image, find_exposure({image}));
    if (image->maxval < 255) stretch(*image);
    if (image->channels > channels) make_grey(*image);
  }
  return {std::move(left), std::move(right)};
}

}  // namespace rungs::stereo
