// What semi-global matching promises, shown on the reference, which all back ends equal.
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "scenes.hpp"
#include "stereoDisparity/sgm/rules.hpp"

namespace rungs::stereo::test {
namespace {

double share_near(const Disparities& map, float truth) {
  const auto near = [&](float value) { return std::abs(value - truth) <= 0.5F; };
  return static_cast<double>(std::ranges::count_if(map, near)) / map.size();
}

// A square at disparity 14 before a wall at 4.
Scene square_scene(int spoilt_percent) {
  Random random(5);
  return dots(random, {120, 80}, {256, spoilt_percent},
              [](int x, int y) { return x >= 50 && x < 90 && y >= 20 && y < 60 ? 14 : 4; });
}

TEST(Sgm, ReachesEveryBorderInAnySignedRange) {
  for (const int disparity : {-21, 0, 9, 33}) {
    const Disparities map = by_reference(flat_dots(151, 37, disparity), {{-25, 41}});
    EXPECT_GT(share_near(map, disparity), 0.97) << disparity;
    EXPECT_TRUE(std::ranges::all_of(map, [](float value) { return std::isfinite(value); }));
  }
}

TEST(Sgm, TreatsBlackLikeAnyOtherShade) {
  Random random(6);
  const Scene scene = dots(random, {100, 40}, {.shades = 2}, [](int, int) { return 5; });
  EXPECT_GT(share_near(by_reference(scene, {.range = {0, 15}, .sgm = {.keep_holes = true}}), 5),
            0.95);
}

TEST(Sgm, IgnoresADifferenceInExposure) {
  Scene scene = flat_dots(100, 40, 5);
  for (std::uint8_t& value : scene.right_pixels) value = 20 + value / 2;
  EXPECT_GT(share_near(by_reference(scene, {{0, 15}}), 5), 0.97);
}

TEST(Sgm, FindsHalfPixels) {
  Scene scene = flat_dots(200, 40, 0);
  for (int y = 0; y < scene.height; ++y)
    for (int x = 0; x < scene.width; ++x)
      scene.left_pixels[y * scene.width + x] =
          (*pixel_at(scene.right(), x - 6, y) + *pixel_at(scene.right(), x - 7, y)) / 2;
  Disparities errors = by_reference(scene, {{0, 15}});
  for (float& error : errors) error = std::abs(error - 6.5F);
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() / 2], 0.3);  // Whole pixels would give 0.5.
}

TEST(Sgm, EachOptionChangesTheMap) {
  const Scene scene = square_scene(35);
  const auto map = [&](SgmSettings sgm) {
    sgm.keep_holes = true;
    return by_reference(scene, {.range = {0, 24}, .sgm = sgm});
  };
  const std::vector<SgmSettings> changes = {{.small_penalty = 4}, {.large_penalty = 30},
                                            {.uniqueness = 30},   {.left_right = std::nullopt},
                                            {.speckle = 2000},    {.median = false}};
  for (std::size_t i = 0; i < changes.size(); ++i) EXPECT_NE(map(changes[i]), map({})) << i;
}

TEST(Sgm, FillsAHoleFromTheFartherSide) {
  const Scene scene = square_scene(20);
  const auto map = [&](bool keep_holes) {
    return by_reference(scene,
                        {.range = {0, 24}, .sgm = {.median = false, .keep_holes = keep_holes}});
  };
  const Disparities holed = map(true);
  Disparities expected = holed;
  for (int pixel = 0; pixel < std::ssize(holed); ++pixel) {
    const int x = pixel % scene.width;
    const float* row = &holed[pixel - x];
    int before = x;
    int after = x;
    while (before > 0 && std::isinf(row[before])) --before;
    while (after + 1 < scene.width && std::isinf(row[after])) ++after;
    expected[pixel] = std::min(row[before], row[after]);
  }
  EXPECT_NE(holed, expected);
  EXPECT_TRUE(same_maps(map(false), expected));
}

// Labels spread to joined neighbours until nothing changes.
std::vector<int> label_regions(const Disparities& map, int width) {
  std::vector<int> labels(map.size());
  std::ranges::iota(labels, 0);
  for (bool changed = true; std::exchange(changed, false);) {
    for (int a = 0; a < std::ssize(map); ++a) {
      for (const int b : {a % width > 0 ? a - 1 : -1, a - width}) {
        if (b < 0 || !(std::abs(map[a] - map[b]) <= 2) || labels[a] == labels[b]) continue;
        labels[a] = labels[b] = std::min(labels[a], labels[b]);
        changed = true;
      }
    }
  }
  return labels;
}

TEST(Sgm, RemovesExactlyTheSmallRegions) {
  const Scene scene = square_scene(65);
  const auto map = [&](int speckle) {
    return by_reference(
        scene,
        {.range = {0, 24},
         .sgm = {.large_penalty = 30, .speckle = speckle, .median = false, .keep_holes = true}});
  };
  const Disparities speckled = map(0);
  const std::vector<int> labels = label_regions(speckled, scene.width);
  std::vector<int> sizes(labels.size());
  for (const int label : labels) ++sizes[label];
  for (const int speckle : {2, 5, 30, 200}) {
    Disparities expected = speckled;
    for (std::size_t i = 0; i < labels.size(); ++i)
      if (sizes[labels[i]] < speckle) expected[i] = INFINITY;
    EXPECT_NE(expected, speckled);
    EXPECT_TRUE(same_maps(map(speckle), expected)) << speckle;
  }
}

// A network of minima and maxima that is right for all zeros and ones is right for all numbers.
TEST(Sgm, MedianIsTheFifthOfNine) {
  for (unsigned bits = 0; bits < 512; ++bits) {
    Level values[9];
    for (int i = 0; i < 9; ++i) values[i] = bits >> i & 1;
    EXPECT_EQ(median_of_9(values), std::popcount(bits) >= 5 ? 1 : 0);
  }
}

}  // namespace
}  // namespace rungs::stereo::test
