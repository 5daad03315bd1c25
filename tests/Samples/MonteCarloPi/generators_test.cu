// Our generators against cuRAND's own. None of this needs a GPU.

// Makes cuRAND's device functions callable on the host as well.
#undef QUALIFIERS
#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_kernel.h>
#include <gtest/gtest.h>

#include <vector>

#include <vector_targets.hpp>
#include "MC_EstimatePiInlineP/xorwow_lanes.hpp"
#include "MC_EstimatePiInlineQ/sobol_points.hpp"
#include "MonteCarloPi/batch/generator.hpp"

namespace rungs::pi {
namespace {

TEST(Generators, PhiloxMatchesCurand) {
  for (const std::uint64_t seed : {0UL, 1234UL, ~0UL})
    for (const std::uint64_t subsequence : {0UL, 1UL, 0x1'0000'0005UL, 999'999'999'999'999UL}) {
      curandStatePhilox4_32_10_t state;
      curand_init(seed, subsequence, 0, &state);
      for (std::uint32_t draw = 0; draw < 3; ++draw)
        for (const std::uint32_t word : philox(seed, subsequence, draw))
          EXPECT_EQ(word, curand(&state));
    }
}

TEST(Generators, XorwowLanesMatchCurand) {
  test::on_every_vector_target([] {
    std::vector<curandStateXORWOW_t> states(XorwowLanes::Count);
    XorwowLanes lanes;
    for (int lane = 0; lane < XorwowLanes::Count; ++lane) {
      curandStateXORWOW_t& state = states[lane];
      curand_init(lane, 0, 0, &state);
      lanes.set(lane, {{state.v[0], state.v[1], state.v[2], state.v[3], state.v[4]}, state.d});
    }
    for (const int steps : {1, 7, 2048}) {
      std::vector<std::uint32_t> words(steps * states.size());
      lanes.fill(words);
      for (std::size_t place = 0; place < words.size(); ++place)
        ASSERT_EQ(words[place], curand(&states[place % states.size()]));
    }
  });
}

TEST(Generators, SobolMatchesCurandOnBothSidesOf2To32) {
  constexpr std::size_t Points = 5000;
  for (const std::uint64_t first : {0UL, (1UL << 32) - Points / 2, 999'999'999'990'000UL}) {
    const Generator generator(CURAND_RNG_QUASI_SOBOL64, false);
    check_curand(curandSetQuasiRandomGeneratorDimensions(generator, 2), "testing");
    check_curand(curandSetGeneratorOffset(generator, first), "testing");
    std::vector<unsigned long long> values(2 * Points);
    check_curand(curandGenerateLongLong(generator, values.data(), values.size()), "testing");
    for (std::size_t i = 0; i < Points; ++i) {
      ASSERT_EQ(sobol(first + i).x, values[i]);
      ASSERT_EQ(sobol(first + i).y, values[Points + i]);
    }
  }
}

}  // namespace
}  // namespace rungs::pi
