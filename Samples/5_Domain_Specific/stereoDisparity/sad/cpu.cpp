// Block matching on the processor, by running sums. A vector's lanes are consecutive candidates,
// so both sums run within a lane. Threads take tiles whose column sums fit the first-level cache.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stereoDisparity/sad/cpu.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include <climits>
#include <vector>

#include "stereoDisparity/matcher/cpu_method.hpp"

HWY_BEFORE_NAMESPACE();
namespace rungs::stereo::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int TileWidth = 160;
constexpr int TileHeight = 136;
constexpr int MaxLanes = 32;
using Shorts = hn::CappedTag<std::int16_t, MaxLanes>;
using Ints = hn::CappedTag<std::int32_t, MaxLanes / 2>;

// The last rows that a tile has read from one image: a plane of 16-bit values for each colour.
template <int Colours>
class RecentRows {
 public:
  RecentRows(const ImageView& image, int first_x, int length, int rows)
      : image_(image), first_x_(first_x), length_(length), values_(rows * Colours * length) {}

  const std::int16_t* plane(int slot, int colour) const {
    return &values_[(slot * Colours + colour) * length_];
  }

  void read(int y, int slot) {
    const std::uint8_t* HWY_RESTRICT row = pixel_at(image_, 0, y);
    const int begin = std::clamp(-first_x_, 0, length_);
    const int end = std::clamp(image_.width - first_x_, 0, length_);
    const int channels = Colours == 1 ? 1 : image_.channels;
    for (int c = 0; c < Colours; ++c) {
      std::int16_t* HWY_RESTRICT to = &values_[(slot * Colours + c) * length_];
      std::fill(to, to + begin, row[c]);
      for (int i = begin; i < end; ++i) to[i] = row[(first_x_ + i) * channels + c];
      std::fill(to + end, to + length_, row[(image_.width - 1) * channels + c]);
    }
  }

 private:
  ImageView image_;
  int first_x_;
  int length_;
  std::vector<std::int16_t> values_;  // Zero at first: a row not yet read adds no difference.
};

// Moves one vector of candidates' column sums down: a row enters the window and another leaves.
template <int Colours>
void slide_down(const RecentRows<Colours>& left, const RecentRows<Colours>& right, int entering,
                int leaving, int first_candidate, int columns, std::int16_t* HWY_RESTRICT sums) {
  const Shorts d;
  for (int x = 0; x < columns; ++x, sums += hn::Lanes(d)) {
    auto sum = hn::Load(d, sums);
    for (int c = 0; c < Colours; ++c) {
      const auto in = hn::Sub(hn::LoadU(d, right.plane(entering, c) + first_candidate + x),
                              hn::Set(d, left.plane(entering, c)[x]));
      const auto out = hn::Sub(hn::LoadU(d, right.plane(leaving, c) + first_candidate + x),
                               hn::Set(d, left.plane(leaving, c)[x]));
      sum = hn::Add(sum, hn::Sub(hn::Abs(in), hn::Abs(out)));
    }
    hn::Store(sum, d, sums);
  }
}

// Slides the window along the column sums, and keeps each pixel's least key in each lane.
void slide_across(const std::int16_t* HWY_RESTRICT sums, int window, int width, int first_candidate,
                  int candidates, std::int32_t* HWY_RESTRICT best) {
  const Ints d;
  const hn::Rebind<std::int16_t, Ints> narrow;
  const std::size_t stride = hn::Lanes(Shorts());
  const auto index = hn::Iota(d, first_candidate);
  auto key = hn::IfThenElse(hn::Lt(index, hn::Set(d, candidates)), index, hn::Set(d, 1 << 30));
  for (int x = 0; x < window - 1; ++x) {
    const auto in = hn::PromoteTo(d, hn::Load(narrow, sums + x * stride));
    key = hn::Add(key, hn::ShiftLeft<CandidateBits>(in));
  }
  for (int x = 0; x < width; ++x, sums += stride, best += hn::Lanes(d)) {
    const auto in = hn::PromoteTo(d, hn::Load(narrow, sums + (window - 1) * stride));
    const auto whole = hn::Add(key, hn::ShiftLeft<CandidateBits>(in));
    hn::Store(first_candidate == 0 ? whole : hn::Min(whole, hn::Load(d, best)), d, best);
    key = hn::Sub(whole, hn::ShiftLeft<CandidateBits>(hn::PromoteTo(d, hn::Load(narrow, sums))));
  }
}

template <int Colours>
void match_tile(const Job& job, const ImageView& left_image, const ImageView& right_image, int x0,
                int y0, float* disparities) {
  const int window = job.settings.sad.window;
  const int radius = window / 2;
  const int greatest = job.settings.range.max;
  const int shorts = static_cast<int>(hn::Lanes(Shorts()));
  const int ints = static_cast<int>(hn::Lanes(Ints()));
  const int padded = round_up(job.candidates(), shorts);
  const int width = std::min(TileWidth, job.width - x0);
  const int columns = width + window - 1;
  const int rows = std::min(TileHeight, job.height - y0) + window - 1;

  RecentRows<Colours> left(left_image, x0 - radius, columns, window + 1);
  RecentRows<Colours> right(right_image, x0 - radius - greatest, columns + padded, window + 1);
  const auto sums = hwy::AllocateAligned<std::int16_t>(padded * columns);
  const auto best = hwy::AllocateAligned<std::int32_t>(width * ints);
  std::fill_n(sums.get(), padded * columns, 0);

  for (int row = 0; row < rows; ++row) {
    const int entering = row % (window + 1);
    const int leaving = (row + 1) % (window + 1);
    const bool window_is_full = row >= window - 1;
    left.read(y0 - radius + row, entering);
    right.read(y0 - radius + row, entering);
    for (int first = 0; first < padded; first += shorts) {
      std::int16_t* group = &sums[first * columns];
      slide_down(left, right, entering, leaving, first, columns, group);
      for (int i = 0; window_is_full && i < shorts && first + i < job.candidates(); i += ints)
        slide_across(group + i, window, width, first + i, job.candidates(), best.get());
    }
    if (!window_is_full) continue;
    float* out = disparities + (y0 + row - (window - 1)) * job.width + x0;
    for (int x = 0; x < width; ++x) {
      const int key = hn::GetLane(hn::MinOfLanes(Ints(), hn::Load(Ints(), &best[x * ints])));
      out[x] = greatest - (key & CandidateMask);
    }
  }
}

void match_sad(const Job& job, const ImageView& left, const ImageView& right, float* disparities) {
  const auto match = colours(left) == 1 ? match_tile<1> : match_tile<3>;
#pragma omp parallel for collapse(2) schedule(dynamic)
  for (int y = 0; y < job.height; y += TileHeight)
    for (int x = 0; x < job.width; x += TileWidth) match(job, left, right, x, y, disparities);
}

}  // namespace rungs::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rungs::stereo {
namespace {

HWY_EXPORT(match_sad);

class CpuSad final : public CpuMethod {
 public:
  explicit CpuSad(const Job& job) : job_(job) {}
  void match(const ImageView& left, const ImageView& right, float* disparities) override {
    HWY_DYNAMIC_DISPATCH(match_sad)(job_, left, right, disparities);
  }

 private:
  Job job_;
};

}  // namespace

std::unique_ptr<CpuMethod> make_cpu_sad(const Job& job) { return std::make_unique<CpuSad>(job); }

}  // namespace rungs::stereo
#endif
