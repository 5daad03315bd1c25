#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace rungs {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  double ms() const { return 1e3 * seconds(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct Spread {
  double lowest = 0;
  double median = 0;
  double highest = 0;
};

inline Spread spread_of(std::vector<double> figures) {
  if (figures.empty()) return {};
  std::ranges::sort(figures);
  return {figures.front(), figures[figures.size() / 2], figures.back()};
}

}  // namespace rungs
