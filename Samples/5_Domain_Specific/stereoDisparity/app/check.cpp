#include "stereoDisparity/app/check.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <rungs/fail.hpp>

#include "stereoDisparity/matcher/reference.hpp"

namespace rungs::stereo {

Map reference_map(const Pair& pair, const Settings& settings) {
  return {pair.left.width, pair.left.height,
          reference_match(pair.left.view(), pair.right.view(), settings)};
}

void require_same(const Map& map, const Map& reference) {
  const auto [ours, theirs] = std::ranges::mismatch(map.values, reference.values);
  if (ours == map.values.end()) return;
  const auto pixel = ours - map.values.begin();
  fail("check failed: pixel ({}, {}) has disparity {}, and the reference gives {}",
       pixel % map.width, pixel / map.width, *ours, *theirs);
}

Score score(const Map& map, const Map& truth) {
  Score score;
  for (const auto [found, expected] : std::views::zip(map.values, truth.values)) {
    if (!std::isfinite(expected)) continue;
    ++score.known;
    const bool right = std::abs(found - expected) <= Score::Tolerance;
    if (!right) ++score.wrong;
  }
  return score;
}

}  // namespace rungs::stereo
