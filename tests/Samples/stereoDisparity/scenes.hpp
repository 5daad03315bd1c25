// Seeded pairs for the tests, and ways to match them.
#pragma once

#include <fmt/format.h>

#include <random>
#include <testing.hpp>
#include <vector>

#include "stereoDisparity/matcher/reference.hpp"

#if RUNGS_HAVE_CUDA
#include <rungs/cuda.hpp>
#endif

namespace rungs::stereo::test {

using Random = std::mt19937;
using Disparities = std::vector<float>;

inline int between(Random& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

struct Scene {
  int width = 0;
  int height = 0;
  int channels = 1;
  int padding = 0;  // Bytes after each row.
  std::vector<std::uint8_t> left_pixels = {};
  std::vector<std::uint8_t> right_pixels = {};

  std::size_t pitch() const { return width * channels + padding; }
  ImageView view(const std::uint8_t* pixels) const {
    return {pixels, width, height, channels, padding == 0 ? 0 : pitch()};
  }
  ImageView left() const { return view(left_pixels.data()); }
  ImageView right() const { return view(right_pixels.data()); }
};

struct Texture {
  int shades = 256;        // Few make many ties.
  int spoilt_percent = 0;  // Of the left image's bytes, which then match nothing.
};

// Random dots, with the disparity that `depth(x, y)` gives.
template <class Depth>
Scene dots(Random& random, Scene scene, Texture texture, Depth depth) {
  const auto shade = [&] {
    return random() % texture.shades * 255 / std::max(texture.shades - 1, 1);
  };
  for (auto* pixels : {&scene.left_pixels, &scene.right_pixels}) {
    pixels->resize(scene.pitch() * scene.height);
    std::ranges::generate(*pixels, shade);
  }
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      const int partner = x - depth(x, y);
      for (int c = 0; c < scene.channels && partner >= 0 && partner < scene.width; ++c)
        if (between(random, 0, 99) >= texture.spoilt_percent)
          scene.left_pixels[y * scene.pitch() + x * scene.channels + c] =
              pixel_at(scene.right(), partner, y)[c];
    }
  }
  return scene;
}

inline Scene flat_dots(int width, int height, int disparity) {
  Random random(1);
  return dots(random, {width, height}, {}, [&](int, int) { return disparity; });
}

inline Disparities on_cpu(const Scene& scene, const Settings& settings) {
  Disparities map(scene.width * scene.height, std::numeric_limits<float>::quiet_NaN());
  CpuMatcher(scene.width, scene.height, settings).match(scene.left(), scene.right(), map.data());
  return map;
}

inline Disparities by_reference(const Scene& scene, const Settings& settings) {
  return reference_match(scene.left(), scene.right(), settings);
}

inline ::testing::AssertionResult same_maps(const Disparities& ours, const Disparities& theirs) {
  const auto [a, b] = std::ranges::mismatch(ours, theirs);
  if (a == ours.end()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << "pixel " << a - ours.begin() << ": " << *a << ", not " << *b;
}

#if RUNGS_HAVE_CUDA
// Each array has an allocation of its exact size, so that a sanitizer sees any stray access.
struct GpuScene {
  explicit GpuScene(const Scene& scene)
      : left_pixels(scene.left_pixels.size()),
        right_pixels(scene.right_pixels.size()),
        map(scene.width * scene.height),
        left(scene.view(left_pixels.data())),
        right(scene.view(right_pixels.data())) {
    copy_async(left_pixels.data(), scene.left_pixels.data(), left_pixels.size(), stream);
    copy_async(right_pixels.data(), scene.right_pixels.data(), right_pixels.size(), stream);
    check(cudaMemsetAsync(map.data(), 0xff, map.bytes(), stream), "filling with NaN");
  }

  void enqueue(GpuMatcher& matcher) const { matcher.match(left, right, map.data(), stream); }

  Disparities download() const {
    Disparities values(map.size());
    copy_async(values.data(), map.data(), map.size(), stream);
    stream.wait();
    return values;
  }

  Stream stream;
  Buffer<std::uint8_t> left_pixels;
  Buffer<std::uint8_t> right_pixels;
  Buffer<float> map;
  ImageView left;
  ImageView right;
};

inline Disparities on_gpu(const Scene& scene, const Settings& settings) {
  GpuMatcher matcher(scene.width, scene.height, settings);
  const GpuScene uploaded(scene);
  uploaded.enqueue(matcher);
  return uploaded.download();
}
#endif

}  // namespace rungs::stereo::test
