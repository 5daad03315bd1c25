#include <cmath>

#include "scenes.hpp"
#include "stereoDisparity/app/check.hpp"

namespace rungs::stereo::test {
namespace {

using rungs::test::FailsWith;

TEST(Limits, AreRefusedByName) {
  const auto matcher = [](int width, int height, const Settings& settings) {
    return [=] { CpuMatcher(width, height, settings); };
  };
  EXPECT_THAT(matcher(0, 5, {}), FailsWith("width"));
  EXPECT_THAT(matcher(5, MaxSide + 1, {}), FailsWith("height"));
  EXPECT_THAT(matcher(5, 5, {{3, 2}}), FailsWith("greatest disparity"));
  EXPECT_THAT(matcher(5, 5, {{-512, 512}}), FailsWith("number of disparities is 1025"));
  EXPECT_THAT(matcher(5, 5, {{}, Method::Sad, {.window = 4}}), FailsWith("odd"));
  EXPECT_THAT(matcher(5, 5, {.sgm = {.small_penalty = 20, .large_penalty = 19}}),
              FailsWith("penalty"));
}

TEST(Limits, ImagesMustSuitTheMatcher) {
  const Scene scene = flat_dots(12, 4, 0);
  Disparities map(12 * 4);
  CpuMatcher matcher(12, 4, {});
  const auto against = [&](ImageView right) {
    return [&, right] { matcher.match(scene.left(), right, map.data()); };
  };
  const std::uint8_t* pixels = scene.right().pixels;
  EXPECT_THAT(against({nullptr, 12, 4}), FailsWith("no pixels"));
  EXPECT_THAT(against({pixels, 4, 12}), FailsWith("4x12"));
  EXPECT_THAT(against({pixels, 12, 4, 2}), FailsWith("channels"));
  EXPECT_THAT(against({pixels, 12, 4, 3}), FailsWith("grey"));
  EXPECT_THAT(against({pixels, 12, 4, 1, 11}), FailsWith("pitch"));
}

TEST(CpuMatcher, KeepsNothingOfTheLastFrame) {
  for (const Method method : {Method::Sad, Method::Sgm}) {
    const Settings settings{{0, 20}, method};
    CpuMatcher matcher(70, 40, settings);
    Disparities map(70 * 40);
    for (const int disparity : {3, 15}) {
      const Scene scene = flat_dots(70, 40, disparity);
      matcher.match(scene.left(), scene.right(), map.data());
      EXPECT_TRUE(same_maps(map, by_reference(scene, settings)));
    }
  }
}

TEST(FindRange, HoldsTheSceneAndLittleElse) {
  for (const Range truth : {Range{0, 8}, {40, 100}, {-30, 20}, {-90, -50}}) {
    Random random(2);
    const Scene scene =
        dots(random, {640, 120}, {}, [&](int, int y) { return y < 60 ? truth.min : truth.max; });
    const FoundRange found = find_range(scene.left(), scene.right());
    EXPECT_TRUE(found.reliable);
    EXPECT_LE(found.range.min, truth.min);
    EXPECT_GE(found.range.max, truth.max);
    EXPECT_LE(found.range.count(), 1.6 * truth.count() + 14);
    EXPECT_EQ(found.looks_swapped, truth.max < 0);
  }
}

TEST(FindRange, AdmitsWhenNothingMatches) {
  Random random(3);
  for (const Texture texture : {Texture{1, 0}, Texture{256, 100}}) {
    const Scene scene = dots(random, {300, 100}, texture, [](int, int) { return 0; });
    EXPECT_FALSE(find_range(scene.left(), scene.right()).reliable);
  }
}

TEST(FindRange, AdmitsWhenTheSceneIsTooDeep) {
  Random random(4);
  const Scene scene = dots(random, {3200, 400}, {}, [](int, int y) { return y < 300 ? 0 : 1200; });
  const FoundRange found = find_range(scene.left(), scene.right());
  EXPECT_TRUE(found.clipped);
  EXPECT_EQ(found.range.count(), MaxDisparities);
  EXPECT_LE(found.range.min, 0);
}

TEST(Check, CatchesWhatASumWouldMiss) {
  const Map reference{2, 2, {1, 2, 3, INFINITY}};
  require_same(reference, reference);
  EXPECT_THAT([&] { require_same({2, 2, {1, 3, 2, INFINITY}}, reference); }, FailsWith("(1, 0)"));
  EXPECT_THAT([&] { require_same({2, 2, {1, 2, NAN, INFINITY}}, reference); }, FailsWith("(0, 1)"));
}

TEST(Check, CountsHolesAndNanAsWrong) {
  const Score counted =
      score({6, 1, {5, 7, 7.1F, NAN, INFINITY, 0}}, {6, 1, {5, 5, 5, 5, 5, INFINITY}});
  EXPECT_EQ(counted.known, 5);
  EXPECT_EQ(counted.wrong, 3);
}

}  // namespace
}  // namespace rungs::stereo::test
