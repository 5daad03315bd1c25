// Every back end gives the reference's map, and the reference follows the definition.
#include <hwy/targets.h>
#include <omp.h>

#include <climits>

#include "scenes.hpp"

namespace rungs::stereo::test {
namespace {

struct Case {
  Scene scene;
  Settings settings;
  std::string name;
};

int one_of(Random& random, const std::vector<int>& values) {
  return values[random() % values.size()];
}

Settings random_settings(Random& random, Method method, Range range, int seed) {
  Settings settings{range, method};
  settings.sad.window = 1 + 2 * (seed % (MaxWindow / 2 + 1));
  if (seed % 3 == 0) return settings;
  SgmSettings& sgm = settings.sgm;
  sgm.small_penalty = one_of(random, {0, 1, 8, 15, 40, MaxPenalty});
  sgm.large_penalty = one_of(random, {between(random, sgm.small_penalty, MaxPenalty), MaxPenalty});
  sgm.uniqueness = one_of(random, {0, 5, 30, 99});
  sgm.speckle = one_of(random, {0, 2, 7, 40, 1000});
  sgm.median = random() % 2 == 0;
  sgm.keep_holes = random() % 2 == 0;
  sgm.left_right = between(random, -1, 3);
  if (sgm.left_right < 0) sgm.left_right.reset();
  return settings;
}

Case make_case(Method method, int seed, int width, int height, int count) {
  Random random(seed);
  const int least = one_of(random, {0, 0, -count / 2, 1 - count, between(random, -40, 40),
                                    between(random, -2 * width, 2 * width)});
  const Range range = {least, least + count - 1};
  const int channels = one_of(random, {1, 3, 4});
  const int padding = one_of(random, {0, 0, 5});
  const Scene shape{width, height, channels, padding};
  const Texture texture{one_of(random, {1, 2, 5, 256, 256, 256}), one_of(random, {0, 10, 40, 100})};
  const auto patches = [&](int x, int y) {
    return std::clamp((x / 37 * 7 + y / 11 * 13 + x % 37 / 9) % 41 - 15, range.min, range.max);
  };
  const Settings settings = random_settings(random, method, range, seed);
  return {dots(random, shape, texture, patches), settings,
          fmt::format("seed {}: {}x{}x{}, {} to {}", seed, width, height, shape.channels, range.min,
                      range.max)};
}

// Sizes and counts fall on each side of a warp, a vector and a tile.
Case random_case(Method method, int seed, int most_cells) {
  Random random(seed);
  const int count = one_of(random, {1, 2, 3, 8, 17, 31, 33, 64, 65, 128, 129, 256, 300, 400, 600,
                                    MaxDisparities, between(random, 1, 100)});
  const int width = one_of(random, {1, 2, 7, 32, 33, 161, 241, 257, between(random, 1, 700)});
  const int height = one_of(random, {1, 2, 5, 17, 33, 43, 137, between(random, 1, 300)});
  return make_case(method, seed, width, std::clamp(most_cells / (width * count), 1, height), count);
}

std::vector<Case> extreme_cases(Method method) {
  return {make_case(method, 3, 1, 1, 1), make_case(method, 15, 1, 1, MaxDisparities),
          make_case(method, 6, MaxSide, 2, 9), make_case(method, 9, 2, MaxSide, 9),
          make_case(method, 21, 130, 50, 700)};
}

float defined_sad(const Case& c, int x, int y) {
  const int radius = c.settings.sad.window / 2;
  int least = INT_MAX;
  int best = 0;
  for (int d = c.settings.range.min; d <= c.settings.range.max; ++d) {
    int cost = 0;
    for (int j = y - radius; j <= y + radius; ++j)
      for (int i = x - radius; i <= x + radius; ++i)
        for (int k = 0; k < std::min(c.scene.channels, 3); ++k)
          cost +=
              std::abs(pixel_at(c.scene.left(), i, j)[k] - pixel_at(c.scene.right(), i - d, j)[k]);
    if (cost <= least) best = d;
    least = std::min(least, cost);
  }
  return best;
}

TEST(SadReference, FollowsTheDefinition) {
  for (int seed = 0; seed < 32; ++seed) {
    const Case c =
        make_case(Method::Sad, seed, 1 + seed * 5 % 23, 1 + seed * 3 % 11, 1 + seed % 13);
    Disparities defined;
    for (int y = 0; y < c.scene.height; ++y)
      for (int x = 0; x < c.scene.width; ++x) defined.push_back(defined_sad(c, x, y));
    EXPECT_TRUE(same_maps(by_reference(c.scene, c.settings), defined)) << c.name;
  }
}

class Agreement : public ::testing::TestWithParam<Method> {
 protected:
  // More threads than cores would wait long at each barrier on a busy machine.
  void SetUp() override { omp_set_num_threads(1); }
  void TearDown() override { omp_set_num_threads(threads_); }

 private:
  int threads_ = omp_get_max_threads();
};

INSTANTIATE_TEST_SUITE_P(Methods, Agreement, ::testing::Values(Method::Sad, Method::Sgm),
                         [](const auto& info) {
                           return info.param == Method::Sad ? "Sad" : "Sgm";
                         });

TEST_P(Agreement, CpuOnEveryInstructionSet) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (int seed = 0; seed < 128; ++seed) {
    const Case c = random_case(GetParam(), seed, 400'000);
    const Disparities reference = by_reference(c.scene, c.settings);
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_TRUE(same_maps(on_cpu(c.scene, c.settings), reference))
          << c.name << ", " << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(Agreement, CpuOnAnyNumberOfThreads) {
  const Case c = make_case(GetParam(), 12, 403, 151, 130);
  const Disparities reference = by_reference(c.scene, c.settings);
  for (const int threads : {2, 3, 7, 20}) {
    omp_set_num_threads(threads);
    EXPECT_TRUE(same_maps(on_cpu(c.scene, c.settings), reference)) << threads << " threads";
  }
}

TEST_P(Agreement, CpuAtTheLimits) {
  for (const Case& c : extreme_cases(GetParam()))
    EXPECT_TRUE(same_maps(on_cpu(c.scene, c.settings), by_reference(c.scene, c.settings)))
        << c.name;
}

// White against black fills every sum to its brim, and one darker column must still win.
Case brightest_case(Method method) {
  Case c{{90, 40, 3}, {{0, 40}, method, {.window = MaxWindow}}, "white against black"};
  c.scene.left_pixels.assign(c.scene.pitch() * c.scene.height, 255);
  c.scene.right_pixels.assign(c.scene.left_pixels.size(), 0);
  for (int y = 0; y < c.scene.height; ++y) c.scene.right_pixels[y * c.scene.pitch() + 3 * 45] = 1;
  return c;
}

TEST_P(Agreement, CpuAtTheHighestCosts) {
  const Case c = brightest_case(GetParam());
  EXPECT_TRUE(same_maps(on_cpu(c.scene, c.settings), by_reference(c.scene, c.settings)));
}

#if RUNGS_HAVE_CUDA
void expect_gpu_agrees(Case c) {
  const Disparities reference = by_reference(c.scene, c.settings);
  EXPECT_TRUE(same_maps(on_gpu(c.scene, c.settings), reference)) << c.name;
  if (c.settings.method != Method::Sad) return;
  c.settings.sad.kernel = SadKernel::Textbook;
  EXPECT_TRUE(same_maps(on_gpu(c.scene, c.settings), reference)) << c.name << ", textbook";
}

TEST_P(Agreement, Gpu) {
  SKIP_WITHOUT_GPU();
  const int seed_count = rungs::test::select_size(256, 64);
  const int max_cells = rungs::test::select_size(1'500'000, 200'000);
  for (int seed = 0; seed < seed_count; ++seed)
    expect_gpu_agrees(random_case(GetParam(), seed, max_cells));
}

TEST_P(Agreement, GpuAtTheLimits) {
  SKIP_WITHOUT_GPU();
  for (const Case& c : extreme_cases(GetParam())) expect_gpu_agrees(c);
  expect_gpu_agrees(brightest_case(GetParam()));
}

// Few enough cases for compute-sanitizer's race checker.
TEST_P(Agreement, GpuOnEachKernelShape) {
  SKIP_WITHOUT_GPU();
  const auto counts = GetParam() == Method::Sad ? std::vector{5, 17, 70}
                                                : std::vector{5, 128, 200, 300, 500, 700, 1024};
  for (const int count : counts) expect_gpu_agrees(make_case(GetParam(), 3 * count, 45, 6, count));
}
#endif

}  // namespace
}  // namespace rungs::stereo::test
