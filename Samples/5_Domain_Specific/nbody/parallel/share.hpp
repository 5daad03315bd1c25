#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <rungs/arithmetic.hpp>
#include <vector>

namespace nbody {

struct Range {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  RUNGS_HOST_DEVICE std::int64_t size() const { return end - begin; }

  // One of `count` nearly equal pieces.
  RUNGS_HOST_DEVICE Range piece(std::int64_t index, std::int64_t count) const {
    const std::int64_t whole = size() / count;
    const std::int64_t spare = size() % count;
    return {begin + index * whole + index * spare / count,
            begin + (index + 1) * whole + (index + 1) * spare / count};
  }
};

// The part of any job that falls to one GPU or one MPI rank.
struct Share {
  double from = 0;
  double to = 1;

  Range of(std::int64_t items) const {
    const auto all = static_cast<double>(items);
    return {static_cast<std::int64_t>(from * all), static_cast<std::int64_t>(to * all)};
  }

  // The same, of the columns of a triangle: later columns hold more.
  Range of_triangle(std::int64_t columns) const {
    return Share{std::sqrt(from), std::sqrt(to)}.of(columns);
  }
};

// Each share starts at the very number at which the last one ended, so none overlap or leave a gap.
inline std::vector<Share> shares_by_weight(const std::vector<double>& weights) {
  std::vector<double> ends(weights.size());
  std::partial_sum(weights.begin(), weights.end(), ends.begin());
  std::vector<Share> shares;
  shares.reserve(ends.size());
  for (const double end : ends)
    shares.push_back({shares.empty() ? 0 : shares.back().to, end / ends.back()});
  return shares;
}

}  // namespace nbody
