// Semi-global matching on the processor, with no cost volume. A first sweep walks the upward path
// and keeps one row of it for each band of rows. Then each thread takes a band, walks that path
// again from the kept row, and adds the other three while the band is in its cache.
#define HWY_WANT_AVX3_DL  // It counts the bits of bytes in one instruction.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stereoDisparity/sgm/cpu.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>
#include <omp.h>

#include <atomic>
#include <new>
#include <rungs/host_memory.hpp>

#include "stereoDisparity/matcher/cpu_method.hpp"
#include "stereoDisparity/sgm/cpu_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rungs::stereo::HWY_NAMESPACE {

constexpr int StripWidth = 32;  // A thread walks this many vertical paths side by side.
constexpr int MinBandHeight = 4;
constexpr int MaxThreads = 64;  // Each holds a band in memory.

// A byte for each candidate of each pixel in some rows, and each pixel's least. Strips lie a pixel
// apart, because a step reads a byte to each side and another thread may be writing there.
class CostRows {
 public:
  static std::size_t slot(unsigned x) { return x + x / StripWidth; }
  static std::size_t slots(int width) { return slot(round_up(width, StripWidth)) + 1; }

  CostRows(int rows, int width, int size)
      : slots_(slots(width)),
        size_(size),
        costs_(hwy::AllocateAligned<Byte>(rows * slots_ * size)),
        least_(rows * slots_) {
    if (!costs_) throw std::bad_alloc();
    const std::size_t row_bytes = slots_ * size;
#pragma omp parallel for  // Fresh pages are slow to map.
    for (int row = 0; row < rows; ++row) std::fill_n(&costs_[row * row_bytes], row_bytes, 0);
  }

  struct Cursor {
    Byte* costs;
    Byte* least;
  };
  Cursor at(int row, int x) {
    const std::size_t place = row * slots_ + 1 + slot(x);
    return {&costs_[place * size_], &least_[place]};
  }

 private:
  std::size_t slots_;
  int size_;
  hwy::AlignedFreeUniquePtr<Byte[]> costs_;
  std::vector<Byte> least_;
};

// What one thread works in.
struct Band {
  Band(int rows, int width, int size)
      : costs(rows, width, size),
        down(rows, width, size),
        up(rows, width, size),
        across(2, width, size),
        winners(width) {}

  CostRows costs;
  CostRows down;
  CostRows up;
  CostRows across;
  std::vector<Winner> winners;
};

// Low bands share out evenly and stay in the cache, but each keeps a row.
int band_height(const Job& job, int threads) {
  return std::clamp(job.height / (4 * threads), MinBandHeight, 16);
}

std::size_t bytes_needed(const Job& job, int threads) {
  const int size = padded_candidates(job);
  const int band = band_height(job, threads);
  const std::size_t rows = threads * (3 * band + 2) + ceil_div(job.height, band) + 1;
  return rows * CostRows::slots(job.width) * size +
         (job.pixels() + job.height * 2 * size) * (2 * CensusBytes + 4 + Filters::BytesPerPixel);
}

template <int Size>
class CpuSgm final : public CpuMethod {
 public:
  CpuSgm(const Job& job, int threads)
      : job_(job),
        threads_(threads),
        band_(band_height(job, threads)),
        candidates_(job),
        size_(candidates_.size()),
        stride_(job.width + 2 * size_ + MaxBytes),
        left_grey_(job.width, job.height),
        right_grey_(job.width, job.height),
        census_(static_cast<std::size_t>(job.height) * 2 * CensusBytes * stride_),
        start_(1, StripWidth, size_),
        kept_up_(ceil_div(job.height, band_), job.width, size_),
        handed_down_(1, job.width, size_),
        rows_walked_down_(ceil_div(job.width, StripWidth)),
        filters_(job) {
    for (int i = 0; i < threads; ++i) bands_.emplace_back(band_, job.width, size_);
    for (int i = 0; i < std::ssize(jumps_); ++i) jumps_[i] = penalties_of(job.settings.sgm).jump(i);
  }

  void match(const ImageView& left, const ImageView& right, float* disparities) override {
    convert_to_grey(left, left_grey_);
    convert_to_grey(right, right_grey_);
    for (std::atomic<int>& rows : rows_walked_down_) rows = 0;
#pragma omp parallel num_threads(threads_)
    {
      Band& band = bands_[omp_get_thread_num()];
#pragma omp for schedule(dynamic, 16)
      for (int y = 0; y < job_.height; ++y) take_census(y);
#pragma omp for schedule(dynamic)
      for (int x = 0; x < job_.width; x += StripWidth) sweep_up(band, x);
#pragma omp for schedule(monotonic : dynamic) nowait
      for (int top = 0; top < job_.height; top += band_) {
        const int end = std::min(top + band_, job_.height);
        for (int x = 0; x < job_.width; x += StripWidth) {
          walk_up(band, x, top, end);
          walk_down(band, x, top, end);
        }
        for (int y = top; y < end; ++y) finish_row(band, y);
      }
    }
    filters_.finish(left_grey_, disparities);
  }

 private:
  using Cursor = CostRows::Cursor;

  Byte* census(int y, int side) {
    return &census_[static_cast<std::size_t>(2 * y + side) * CensusBytes * stride_ + size_];
  }

  void take_census(int y) {
    census_row(left_grey_, y, job_.width, stride_, census(y, 0));
    census_row(right_grey_, y, job_.width, stride_, census(y, 1));
  }

  void find_costs(int x0, int y, Byte* costs) {
    const auto candidates = candidates_;
    const Byte* left = census(y, 0);
    const Byte* right = census(y, 1);
    const int stride = stride_;
    const int end = std::min(x0 + StripWidth, job_.width);
    for (int x = x0; x < end; ++x, costs += candidates.size())
      candidates.costs(left, right, stride, x, costs);
  }

  // Moves a strip's paths from row `from_y` to row y.
  void step_strip(int x0, int from_y, int y, const Byte* costs, Cursor from, Cursor to) {
    const auto candidates = candidates_;
    const Grey* grey = left_grey_.row(y) + x0;
    const Grey* from_grey = left_grey_.row(from_y) + x0;
    const int width = std::min(StripWidth, job_.width - x0);
    for (int i = 0; i < width; ++i) {
      const int jump = jumps_[contrast(grey[i], from_grey[i])];
      const int at = i * candidates.size();
      to.least[i] =
          candidates.step(from.costs + at, from.least[i], jump, costs + at, to.costs + at);
    }
  }

  void sweep_up(Band& band, int x) {
    Byte* costs = band.costs.at(0, 0).costs;
    Cursor from = start_.at(0, 0);
    for (int y = job_.height - 1; y >= band_; --y) {
      const Cursor to = y % band_ == 0 ? kept_up_.at(y / band_, x) : band.up.at(y % 2, 0);
      find_costs(x, y, costs);
      step_strip(x, y + 1, y, costs, std::exchange(from, to), to);
    }
  }

  void walk_up(Band& band, int x, int top, int end) {
    Cursor from = end == job_.height ? start_.at(0, 0) : kept_up_.at(end / band_, x);
    for (int y = end - 1; y >= top; --y) {
      Byte* costs = band.costs.at(y - top, x).costs;
      const Cursor to = band.up.at(y - top, x);
      find_costs(x, y, costs);
      step_strip(x, y + 1, y, costs, std::exchange(from, to), to);
    }
  }

  // Waits only for this strip of the band above, and sleeps meanwhile: on a busy machine, threads
  // that spin at a barrier for each band are slower than one thread alone.
  void walk_down(Band& band, int x, int top, int end) {
    std::atomic<int>& walked = rows_walked_down_[x / StripWidth];
    for (int rows = walked; rows != top; rows = walked) walked.wait(rows);
    const Cursor handed = handed_down_.at(0, x);
    Cursor from = top == 0 ? start_.at(0, 0) : handed;
    for (int y = top; y < end; ++y) {
      const Cursor to = band.down.at(y - top, x);
      step_strip(x, y - 1, y, band.costs.at(y - top, x).costs, std::exchange(from, to), to);
    }
    std::copy_n(from.costs, StripWidth * size_, handed.costs);
    std::copy_n(from.least, StripWidth, handed.least);
    walked = end;
    walked.notify_all();
  }

  // Each step waits for the last, so the row's two paths take turns and fill each other's waits.
  void walk_row(int y, const Byte* costs, Byte* rightward, Byte* leftward) {
    const auto candidates = candidates_;
    const Grey* grey = left_grey_.row(y);
    const int width = job_.width;
    struct Walker {
      const Byte* from;
      int least = 0;
    };
    const auto step = [&](Walker& walker, int x, int from_x, Byte* row) HWY_ATTR {
      const std::size_t at = CostRows::slot(x) * candidates.size();
      const int jump = jumps_[contrast(grey[x], grey[from_x])];
      walker.least = candidates.step(walker.from, walker.least, jump, costs + at, row + at);
      walker.from = row + at;
    };
    Walker from_left{start_.at(0, 0).costs};
    Walker from_right = from_left;
    for (int x = 0; x < width; ++x) {
      step(from_left, x, x - 1, rightward);
      step(from_right, width - 1 - x, width - x, leftward);
    }
  }

  // Three short loops over a strip, so that no pixel waits for its own last result.
  void pick_winners(std::array<const Byte*, 4> paths, int count, Winner* winners) {
    const auto candidates = candidates_;
    const int size = candidates.size();
    HWY_ALIGN std::int16_t sums[StripWidth * MaxDisparities];
    for (int i = 0; i < count; ++i) {
      winners[i].cost = candidates.add(paths, sums + i * size);
      for (const Byte*& path : paths) path += size;
    }
    for (int i = 0; i < count; ++i) candidates.take_winner(sums + i * size, winners[i]);
    for (int i = 0; i < count; ++i) winners[i].rival = candidates.least_sum(sums + i * size);
  }

  void finish_row(Band& band, int y) {
    const int row = y % band_;
    const auto across = [&](int way, int x) { return band.across.at(way, x).costs; };
    walk_row(y, band.costs.at(row, 0).costs, across(0, 0), across(1, 0));
    for (int x = 0; x < job_.width; x += StripWidth)
      pick_winners(
          {band.down.at(row, x).costs, band.up.at(row, x).costs, across(0, x), across(1, x)},
          std::min(StripWidth, job_.width - x), &band.winners[x]);
    filters_.take_row(y, band.winners);
  }

  Job job_;
  int threads_;
  int band_;
  Candidates<Size> candidates_;
  int size_;
  int stride_;
  Plane left_grey_;
  Plane right_grey_;
  std::vector<Byte> census_;
  CostRows start_;        // Zeros: where a path comes from at the border.
  CostRows kept_up_;      // Every band's top row.
  CostRows handed_down_;  // In each strip, the last row that a band has walked.
  std::vector<std::atomic<int>> rows_walked_down_;
  std::vector<Band> bands_;
  Filters filters_;
  std::array<Byte, 256> jumps_{};
};

std::unique_ptr<CpuMethod> make_sgm(const Job& job) {
  const int threads =
      std::min({omp_get_max_threads(), MaxThreads, ceil_div(job.height, MinBandHeight)});
  require_host_memory(bytes_needed(job, threads), describe(job));
  const int size = padded_candidates(job);
  if (size == 16) return std::make_unique<CpuSgm<16>>(job, threads);
  if (size == 32) return std::make_unique<CpuSgm<32>>(job, threads);
  if (size == 64) return std::make_unique<CpuSgm<64>>(job, threads);
  if (size == 128) return std::make_unique<CpuSgm<128>>(job, threads);
  return std::make_unique<CpuSgm<0>>(job, threads);
}

}  // namespace rungs::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rungs::stereo {

HWY_EXPORT(make_sgm);

std::unique_ptr<CpuMethod> make_cpu_sgm(const Job& job) {
  return HWY_DYNAMIC_DISPATCH(make_sgm)(job);
}

}  // namespace rungs::stereo
#endif
