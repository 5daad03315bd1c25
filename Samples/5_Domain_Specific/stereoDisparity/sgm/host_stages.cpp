#include "stereoDisparity/sgm/host_stages.hpp"

#include <array>
#include <utility>

namespace rungs::stereo {
namespace {

// Reads the 3x3 pixels, `Spacing` apart, around those of one row.
template <int Spacing>
class Around {
 public:
  Around(const Plane& plane, int y)
      : rows_{plane.row(y - Spacing), plane.row(y), plane.row(y + Spacing)} {}

  void read(int x, std::int16_t (&values)[9]) const {
    for (int i = 0; i < 9; ++i) values[i] = rows_[i / 3][x + (i % 3 - 1) * Spacing];
  }

 private:
  std::array<const std::int16_t*, 3> rows_;
};

}  // namespace

void convert_to_grey(const ImageView& image, Plane& grey) {
  const int width = image.width;
  const int channels = image.channels;
#pragma omp parallel for
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* from = pixel_at(image, 0, y);
    Grey* to = grey.row(y);
    if (channels == 1)  // Apart, because only a constant stride makes a vector loop.
      for (int x = 0; x < width; ++x) to[x] = grey_of(from + x, 1);
    else
      for (int x = 0; x < width; ++x) to[x] = grey_of(from + x * channels, channels);
    grey.repeat_edges(y);
  }
}

Filters::Filters(const Job& job)
    : job_(job), levels_(job.width, job.height), scratch_(job.width, job.height) {}

void Filters::take_row(int y, const std::vector<Winner>& winners) {
  const SgmSettings& sgm = job_.settings.sgm;
  const Range range = job_.settings.range;
  Level* levels = levels_.row(y);
  std::vector<unsigned> claims(job_.width, ~0U);
  for (int x = 0; x < job_.width; ++x) {
    levels[x] = winners[x].level(sgm.uniqueness);
    const int partner = x - range.max + winners[x].candidate;
    if (partner >= 0 && partner < job_.width)
      claims[partner] = std::min(claims[partner], winners[x].key());
  }
  if (sgm.left_right) {
    for (int x = 0; x < job_.width; ++x)
      levels[x] = cross_check(levels[x], x, claims.data(), job_.width, range, *sgm.left_right);
  }
  levels_.repeat_edges(y);
}

void Filters::median() {
#pragma omp parallel for
  for (int y = 0; y < job_.height; ++y) {
    const Around<1> around(levels_, y);
    Level* __restrict out = scratch_.row(y);
    for (int x = 0; x < job_.width; ++x) {
      Level levels[9];
      around.read(x, levels);
      out[x] = median_of_9(levels);
    }
  }
  std::swap(levels_, scratch_);
}

// A flood fill from each region's first pixel, which stops once the region has proved large.
void Filters::remove_speckles() {
  enum Mark : std::uint8_t { Unseen, Flooded, Large };
  const int width = job_.width;
  const int size = speckle_size(job_);
  std::vector<Mark> marks(job_.pixels(), Unseen);
  std::vector<std::pair<int, int>> region;

  const auto flood_is_large = [&] {
    for (std::size_t next = 0; next < region.size(); ++next) {
      if (std::ssize(region) >= size) return true;
      const auto [x, y] = region[next];
      for (const auto& [i, j] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (i < 0 || i >= width || j < 0 || j >= job_.height) continue;
        Mark& mark = marks[j * width + i];
        if (mark == Flooded || !joined(levels_.row(y)[x], levels_.row(j)[i])) continue;
        if (mark == Large) return true;
        mark = Flooded;
        region.emplace_back(i, j);
      }
    }
    return false;
  };

  for (int y = 0; y < job_.height; ++y) {
    const Level* row = levels_.row(y);
    const Level* above = levels_.row(y - 1);
    Mark* row_marks = &marks[y * width];
    for (int x = 0; x < width; ++x) {
      // The earlier pixels that remain are all in large regions.
      if (row[x] == Hole || (x > 0 && joined(row[x], row[x - 1])) ||
          (y > 0 && joined(row[x], above[x]))) {
        row_marks[x] = Large;
        continue;
      }
      if (row_marks[x] == Large) continue;
      row_marks[x] = Flooded;
      region = {{x, y}};
      const bool large = flood_is_large();
      for (const auto& [i, j] : region) {
        marks[j * width + i] = Large;
        if (!large) levels_.row(j)[i] = Hole;
      }
    }
  }
}

// Leaves the holes in levels_, and the filled map in scratch_.
void Filters::fill_holes() {
#pragma omp parallel for
  for (int y = 0; y < job_.height; ++y) {
    Level* const begin = scratch_.row(y);
    Level* const end = std::copy_n(levels_.row(y), job_.width, begin);
    for (Level* gap = std::find(begin, end, Hole); gap != end; gap = std::find(gap, end, Hole)) {
      Level* after = std::find_if(gap, end, [](Level level) { return level != Hole; });
      std::fill(gap, after,
                background(gap == begin ? NoLevel : gap[-1], after == end ? NoLevel : *after,
                           job_.settings.range));
    }
    scratch_.repeat_edges(y);
  }
}

void Filters::finish(const Plane& grey, float* disparities) {
  const SgmSettings sgm = job_.settings.sgm;
  const Range range = job_.settings.range;
  const int width = job_.width;
  if (sgm.median) median();
  if (speckle_size(job_) > 1) remove_speckles();
  fill_holes();
#pragma omp parallel for
  for (int y = 0; y < job_.height; ++y) {
    const Around<GuidedSpacing> filled(scratch_, y);
    const Around<GuidedSpacing> guide(grey, y);
    float* out = disparities + y * width;
    if (sgm.median) {
      for (int x = 0; x < width; ++x) {
        Level levels[9];
        Grey greys[9];
        filled.read(x, levels);
        guide.read(x, greys);
        out[x] = disparity_of(guided_median(levels, greys), range);
      }
    } else {
      std::transform(scratch_.row(y), scratch_.row(y) + width, out,
                     [range](Level level) { return disparity_of(level, range); });
    }
    const Level* holed = levels_.row(y);
    for (int x = 0; sgm.keep_holes && x < width; ++x)
      if (holed[x] == Hole) out[x] = NoDisparity;
  }
}

}  // namespace rungs::stereo
