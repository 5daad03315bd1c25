// Block matching, one disparity at a time. A square's sum is a sum of its rows' sums.
#include "stereoDisparity/matcher/reference.hpp"

#include <climits>
#include <cstdlib>
#include <numeric>
#include <rungs/host_memory.hpp>

namespace rungs::stereo {
namespace {

// For each pixel, the sum over its window's middle row.
void sum_rows(const ImageView& left, const ImageView& right, int disparity, int window,
              std::vector<int>& sums) {
#pragma omp parallel for
  for (int y = 0; y < left.height; ++y) {
    std::vector<int> total(left.width + window);  // total[i] sums the first i differences.
    for (int i = 0; i + 1 < std::ssize(total); ++i) {
      const std::uint8_t* a = pixel_at(left, i - window / 2, y);
      const std::uint8_t* b = pixel_at(right, i - window / 2 - disparity, y);
      total[i + 1] = total[i];
      for (int c = 0; c < colours(left); ++c) total[i + 1] += std::abs(a[c] - b[c]);
    }
    for (int x = 0; x < left.width; ++x) sums[y * left.width + x] = total[x + window] - total[x];
  }
}

}  // namespace

std::vector<float> reference_sad(const Job& job, const ImageView& left, const ImageView& right) {
  require_host_memory(12 * job.pixels(), "the reference for " + describe(job));
  const int window = job.settings.sad.window;
  const int width = job.width;
  std::vector<float> best(job.pixels());
  std::vector<int> least(job.pixels(), INT_MAX);
  std::vector<int> row_sums(job.pixels());
  for (int disparity = job.settings.range.max; disparity >= job.settings.range.min; --disparity) {
    sum_rows(left, right, disparity, window, row_sums);
#pragma omp parallel for
    for (int y = 0; y < job.height; ++y) {
      std::vector<int> costs(width);
      for (int j = y - window / 2; j <= y + window / 2; ++j) {
        const int* row = &row_sums[clamp_index(j, job.height) * width];
        std::transform(costs.begin(), costs.end(), row, costs.begin(), std::plus());
      }
      for (int x = 0; x < width; ++x) {
        if (costs[x] >= least[y * width + x]) continue;
        least[y * width + x] = costs[x];
        best[y * width + x] = disparity;
      }
    }
  }
  return best;
}

}  // namespace rungs::stereo
