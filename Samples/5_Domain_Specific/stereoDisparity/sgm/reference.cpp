// Semi-global matching as it is defined: four paths reach each pixel, and their costs are summed.
#include "stereoDisparity/matcher/reference.hpp"

#include <bit>
#include <cstdlib>
#include <rungs/host_memory.hpp>
#include <span>

#include "stereoDisparity/sgm/reference_filters.hpp"

namespace rungs::stereo {
namespace {

struct View {
  ReferenceImage<Grey> grey;
  std::vector<std::uint32_t> census;

  View(const Job& job, const ImageView& image) : grey(job), census(job.pixels()) {
    for (int y = 0; y < job.height; ++y)
      for (int x = 0; x < job.width; ++x)
        grey.at(x, y) = grey_of(pixel_at(image, x, y), image.channels);
#pragma omp parallel for
    for (int y = 0; y < job.height; ++y) {
      for (int x = 0; x < job.width; ++x) {
        std::uint32_t& bits = census[y * job.width + x];
        for (int j = -CensusRadiusY; j <= CensusRadiusY; ++j)
          for (int i = -CensusRadiusX; i <= CensusRadiusX; ++i)
            if (in_census(i, j)) bits = 2 * bits + (grey.at(x + i, y + j) < grey.at(x, y));
      }
    }
  }
};

// Walks from (x, y) to the border in steps of (dx, dy), adding the path's costs to the sums.
void add_path(const Job& job, const View& left, const View& right, int x, int y, int dx, int dy,
              std::vector<std::int16_t>& sums) {
  const int count = job.candidates();
  const Penalties penalties = penalties_of(job.settings.sgm);
  std::vector<int> previous(count);
  std::vector<int> current(count);
  for (; x >= 0 && x < job.width && y >= 0 && y < job.height; x += dx, y += dy) {
    const std::size_t pixel = y * job.width + x;
    const int least = std::ranges::min(previous);
    const int jump = penalties.jump(contrast(left.grey.at(x, y), left.grey.at(x - dx, y - dy)));
    for (int i = 0; i < count; ++i) {
      const int partner = x - job.settings.range.max + i;
      const int cost =
          partner < 0 || partner >= job.width
              ? OutsideCost
              : std::popcount(left.census[pixel] ^ right.census[y * job.width + partner]);
      int way_in = std::min(previous[i], least + jump);
      if (i > 0) way_in = std::min(way_in, previous[i - 1] + penalties.small);
      if (i + 1 < count) way_in = std::min(way_in, previous[i + 1] + penalties.small);
      current[i] = cost + way_in - least;  // Taking off the least keeps costs small.
      sums[pixel * count + i] += current[i];
    }
    std::swap(previous, current);
  }
}

Winner find_winner(std::span<const std::int16_t> sums) {
  Winner winner;
  winner.candidate = static_cast<int>(std::ranges::min_element(sums) - sums.begin());
  for (int i = 0; i < std::ssize(sums); ++i) {
    if (i == winner.candidate) winner.cost = sums[i];
    if (i == winner.candidate - 1) winner.before = sums[i];
    if (i == winner.candidate + 1) winner.after = sums[i];
    if (std::abs(i - winner.candidate) > 1) winner.rival = std::min<int>(winner.rival, sums[i]);
  }
  return winner;
}

}  // namespace

std::vector<float> reference_sgm(const Job& job, const ImageView& left_image,
                                 const ImageView& right_image) {
  const std::size_t count = job.candidates();
  constexpr std::size_t ImageBytesPerPixel = 26;  // Two views, three level images and the result.
  require_host_memory(job.pixels() * (2 * count + sizeof(Winner) + ImageBytesPerPixel),
                      "the reference for " + describe(job));
  const View left(job, left_image);
  const View right(job, right_image);
  std::vector<std::int16_t> sums(job.pixels() * count);
#pragma omp parallel for
  for (int x = 0; x < job.width; ++x) {
    add_path(job, left, right, x, 0, 0, 1, sums);
    add_path(job, left, right, x, job.height - 1, 0, -1, sums);
  }

  ReferenceImage<Winner> winners(job);
#pragma omp parallel for
  for (int y = 0; y < job.height; ++y) {
    add_path(job, left, right, 0, y, 1, 0, sums);
    add_path(job, left, right, job.width - 1, y, -1, 0, sums);
    for (int x = 0; x < job.width; ++x)
      winners.at(x, y) = find_winner({&sums[(y * job.width + x) * count], count});
  }
  return apply_reference_filters(job, winners, left.grey);
}

}  // namespace rungs::stereo
