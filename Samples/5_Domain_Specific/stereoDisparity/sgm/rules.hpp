// The rules of semi-global matching that concern one pixel. All are in whole numbers, which is why
// every back end gives the same map.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

// Brightness from 0 to 4080. The four extra bits keep the order of colours that are nearly equal.
using Grey = std::int16_t;

RUNGS_HOST_DEVICE inline Grey grey_of(const std::uint8_t* pixel, int channels) {
  return channels == 1 ? pixel[0] << 4 : (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 4;
}

// From 0 to 255.
RUNGS_HOST_DEVICE inline int contrast(Grey a, Grey b) { return (a > b ? a - b : b - a) >> 4; }

// A pixel's census has one bit for each neighbour in a 7x5 window without corners: whether that
// neighbour is darker. The cost of a match is the number of bits that differ.
constexpr int CensusRadiusX = 3;
constexpr int CensusRadiusY = 2;
constexpr int CensusBits = 30;
constexpr int OutsideCost = 9;  // Of a candidate beyond the right image: neither good nor bad.
static_assert(CensusBits + MaxPenalty < 255, "a path's cost fits a byte, with a value to spare");

constexpr bool in_census(int i, int j) {
  const bool corner =
      i * i == CensusRadiusX * CensusRadiusX && j * j == CensusRadiusY * CensusRadiusY;
  return !corner && (i != 0 || j != 0);
}

struct Penalties {
  int small = 0;
  int large = 0;

  // Depth mostly jumps where brightness does, so a jump costs less there.
  constexpr int jump(int contrast) const { return std::max(small, large * 6 / (6 + contrast)); }
};

constexpr Penalties penalties_of(const SgmSettings& sgm) {
  return {sgm.small_penalty, sgm.large_penalty};
}

// A candidate in 32nds. Higher is farther away, and a hole is highest.
using Level = std::int16_t;
constexpr int LevelsPerPixel = 32;
constexpr Level Hole = std::numeric_limits<Level>::max();
constexpr int NoCost = 0x3fff;  // Above any sum of four paths.

// The sums around a pixel's cheapest candidate. Each is NoCost if the range has no such candidate.
struct Winner {
  int candidate = 0;
  int cost = NoCost;
  int before = NoCost;
  int after = NoCost;
  int rival = NoCost;  // The least but for those three.

  constexpr unsigned key() const { return cost << CandidateBits | candidate; }

  // The lowest point of the parabola through the three sums, or a hole if a rival comes close.
  constexpr Level level(int uniqueness) const {
    if (uniqueness > 0 && rival < NoCost && rival * (100 - uniqueness) <= cost * 100) return Hole;
    const int whole = candidate * LevelsPerPixel;
    if (before >= NoCost || after >= NoCost) return whole;
    return whole + LevelsPerPixel / 2 * (before - after) / (before + after - 2 * cost);
  }
};

// The left-right check. claims[x] is the least key among the row's winners that chose pixel x of
// the right image. A pixel that lost its partner to another depth is hidden from that camera.
RUNGS_HOST_DEVICE inline Level cross_check(Level level, int x, const unsigned* claims, int width,
                                           Range range, int tolerance) {
  const int candidate = (level + LevelsPerPixel / 2 - 1) / LevelsPerPixel;
  const int partner = x - range.max + candidate;
  if (level == Hole || partner < 0 || partner >= width) return level;
  const int gap = static_cast<int>(claims[partner] & CandidateMask) - candidate;
  return gap > tolerance || gap < -tolerance ? Hole : level;
}

RUNGS_HOST_DEVICE inline Level median_of_3(Level a, Level b, Level c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

// With each triple sorted, only the highest low, the middle middle and the lowest high can be it.
RUNGS_HOST_DEVICE inline Level median_of_9(const Level (&v)[9]) {
  const auto low = [&](int i) -> Level { return std::min(std::min(v[i], v[i + 1]), v[i + 2]); };
  const auto high = [&](int i) -> Level { return std::max(std::max(v[i], v[i + 1]), v[i + 2]); };
  const auto middle = [&](int i) { return median_of_3(v[i], v[i + 1], v[i + 2]); };
  return median_of_3(std::max(std::max(low(0), low(3)), low(6)),
                     median_of_3(middle(0), middle(3), middle(6)),
                     std::min(std::min(high(0), high(3)), high(6)));
}

// The second median takes pixels this far apart, and only those that look like the centre: it
// pulls the map's edges back to the image's. The others count as lowest and highest in turn.
constexpr int GuidedSpacing = 3;
constexpr Grey MaxGuideDifference = 20 << 4;

RUNGS_HOST_DEVICE inline Level guided_median(const Level (&levels)[9], const Grey (&greys)[9]) {
  Level votes[9];
  Level blank = 0;
  for (int i = 0; i < 9; ++i) {
    const Grey gap = std::max(greys[i], greys[4]) - std::min(greys[i], greys[4]);
    const Level unlike =
        gap > MaxGuideDifference ? Hole : 0;  // A mask: branches would stop vectorisation.
    votes[i] = (levels[i] & ~unlike) | (blank & unlike);
    blank ^= unlike;
  }
  return median_of_9(votes);
}

// Whether two neighbours belong to one region.
constexpr bool joined(Level a, Level b) {
  return a != Hole && b != Hole && a - b <= 2 * LevelsPerPixel && b - a <= 2 * LevelsPerPixel;
}

// A tiny image must not be all speckle.
constexpr int speckle_size(const Job& job) {
  return static_cast<int>(std::min<std::size_t>(job.settings.sgm.speckle, job.pixels() / 4));
}

// A hole is mostly background that one camera cannot see, so it takes the farther of the nearest
// levels in its row. A side that has none gives NoLevel.
constexpr Level NoLevel = -1;

constexpr Level background(Level left, Level right, Range range) {
  const Level farther = std::max(left, right);
  return farther != NoLevel ? farther : (range.count() - 1) * LevelsPerPixel;
}

constexpr float NoDisparity = std::numeric_limits<float>::infinity();

constexpr float disparity_of(Level level, Range range) {
  return static_cast<float>(range.max * LevelsPerPixel - level) / LevelsPerPixel;
}

}  // namespace rungs::stereo
