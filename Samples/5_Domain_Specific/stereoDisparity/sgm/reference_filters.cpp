// The filters of semi-global matching, written from their definitions. They share constants with
// the CPU and GPU back ends but no logic, so that a fault in those is a difference from this.
#include "stereoDisparity/sgm/reference_filters.hpp"

#include <array>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <utility>

namespace rungs::stereo {
namespace {

using Levels = ReferenceImage<Level>;

template <class ComputeLevel>
Levels map_pixels(const Job& job, ComputeLevel compute_level) {
  Levels levels(job);
#pragma omp parallel for
  for (int y = 0; y < job.height; ++y)
    for (int x = 0; x < job.width; ++x) levels.at(x, y) = compute_level(x, y);
  return levels;
}

// The uniqueness test, then the vertex of the parabola through the costs around the best candidate.
int compute_subpixel_level(const Winner& winner, int uniqueness) {
  const bool has_second_best = winner.rival != NoCost;
  if (uniqueness > 0 && has_second_best &&
      100 * (winner.rival - winner.cost) <= uniqueness * winner.rival)
    return Hole;
  const int level = winner.candidate * LevelsPerPixel;
  if (winner.before == NoCost || winner.after == NoCost) return level;
  const int rise_before = winner.before - winner.cost;
  const int rise_after = winner.after - winner.cost;
  return level + LevelsPerPixel * (rise_before - rise_after) / (2 * (rise_before + rise_after));
}

// A pixel is invalid if its right pixel has a cheaper match more than `tolerance` candidates away.
void check_left_right(const Job& job, const ReferenceImage<Winner>& winners, int tolerance,
                      Levels& levels) {
#pragma omp parallel for
  for (int y = 0; y < job.height; ++y) {
    std::vector<const Winner*> right_matches(job.width);
    const auto get_right_x = [&](int x) {
      return x - (job.settings.range.max - winners.at(x, y).candidate);
    };
    const auto is_inside = [&](int x) { return x >= 0 && x < job.width; };
    for (int x = 0; x < job.width; ++x) {
      if (!is_inside(get_right_x(x))) continue;
      const Winner& winner = winners.at(x, y);
      const Winner*& best = right_matches[get_right_x(x)];
      if (best == nullptr ||
          std::tie(winner.cost, winner.candidate) < std::tie(best->cost, best->candidate))
        best = &winner;
    }
    for (int x = 0; x < job.width; ++x) {
      if (!is_inside(get_right_x(x))) continue;
      const int offset = right_matches[get_right_x(x)]->candidate - winners.at(x, y).candidate;
      if (std::abs(offset) > tolerance) levels.at(x, y) = Hole;
    }
  }
}

// The median of get_value(i, j) for i and j in [-1, 1], which is called in row-major order.
template <class GetValue>
Level compute_median(GetValue get_value) {
  std::array<Level, 9> values{};
  for (int k = 0; k < 9; ++k) values[k] = get_value(k % 3 - 1, k / 3 - 1);
  std::ranges::sort(values);
  return values[4];
}

// Invalidates each 4-connected region of fewer than `min_size` pixels. Adjacent pixels are
// connected if their disparities differ by at most 2.
void remove_speckles(std::size_t min_size, Levels& levels) {
  std::vector<bool> is_visited(levels.values.size());
  std::vector<int> region;
  for (int seed = 0; seed < std::ssize(levels.values); ++seed) {
    if (is_visited[seed] || levels.values[seed] == Hole) continue;
    is_visited[seed] = true;
    region = {seed};
    for (std::size_t next = 0; next < region.size(); ++next) {
      const int x = region[next] % levels.width;
      const int y = region[next] / levels.width;
      for (const auto& [i, j] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        const std::size_t neighbor = levels.get_index(i, j);
        if (is_visited[neighbor] || levels.at(i, j) == Hole ||
            std::abs(levels.at(i, j) - levels.at(x, y)) > 2 * LevelsPerPixel)
          continue;
        is_visited[neighbor] = true;
        region.push_back(static_cast<int>(neighbor));
      }
    }
    if (region.size() < min_size)
      for (const int pixel : region) levels.values[pixel] = Hole;
  }
}

// An invalid pixel takes the higher level of the nearest valid pixels to its left and right. A row
// with no valid pixel takes the highest level of the range.
Levels fill_invalid_pixels(const Job& job, const Levels& levels) {
  constexpr int None = -1;
  Levels filled(job);
  for (int y = 0; y < job.height; ++y) {
    for (int x = 0, nearest = None; x < job.width; ++x) {
      if (levels.at(x, y) != Hole) nearest = levels.at(x, y);
      filled.at(x, y) = nearest;
    }
    for (int x = job.width - 1, nearest = None; x >= 0; --x) {
      if (levels.at(x, y) != Hole) nearest = levels.at(x, y);
      const int higher = std::max<int>(filled.at(x, y), nearest);
      filled.at(x, y) = higher == None ? (job.candidates() - 1) * LevelsPerPixel : higher;
    }
  }
  return filled;
}

// Neighbors whose brightness differs from the center's count alternately as the lowest and the
// highest level, so that they cancel in pairs.
Level compute_guided_median(const Levels& levels, const ReferenceImage<Grey>& grey, int x, int y) {
  int excluded_count = 0;
  return compute_median([&](int i, int j) -> Level {
    const int neighbor_x = x + i * GuidedSpacing;
    const int neighbor_y = y + j * GuidedSpacing;
    if (std::abs(grey.at(neighbor_x, neighbor_y) - grey.at(x, y)) <= MaxGuideDifference)
      return levels.at(neighbor_x, neighbor_y);
    return excluded_count++ % 2 == 0 ? 0 : Hole;
  });
}

}  // namespace

std::vector<float> apply_reference_filters(const Job& job, const ReferenceImage<Winner>& winners,
                                           const ReferenceImage<Grey>& grey) {
  const SgmSettings& sgm = job.settings.sgm;
  Levels levels = map_pixels(
      job, [&](int x, int y) { return compute_subpixel_level(winners.at(x, y), sgm.uniqueness); });
  if (sgm.left_right) check_left_right(job, winners, *sgm.left_right, levels);
  if (sgm.median)
    levels = map_pixels(job, [&](int x, int y) {
      return compute_median([&](int i, int j) { return levels.at(x + i, y + j); });
    });
  remove_speckles(std::min<std::size_t>(sgm.speckle, job.pixels() / 4), levels);
  Levels filled = fill_invalid_pixels(job, levels);
  if (sgm.median)
    filled =
        map_pixels(job, [&](int x, int y) { return compute_guided_median(filled, grey, x, y); });

  std::vector<float> disparities(job.pixels());
  for (std::size_t pixel = 0; pixel < disparities.size(); ++pixel)
    disparities[pixel] = sgm.keep_holes && levels.values[pixel] == Hole
                             ? std::numeric_limits<float>::infinity()
                             : job.settings.range.max - 1.0 * filled.values[pixel] / LevelsPerPixel;
  return disparities;
}

}  // namespace rungs::stereo
