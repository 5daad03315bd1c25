// Semi-global matching's work on one pixel, in vectors whose lanes are consecutive candidates.
// Highway includes this once for each instruction set, hence the guard that toggles.
#if defined(RUNGS_STEREO_CPU_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef RUNGS_STEREO_CPU_VECTORS
#undef RUNGS_STEREO_CPU_VECTORS
#else
#define RUNGS_STEREO_CPU_VECTORS
#endif

#include <hwy/highway.h>

#include <array>
#include <utility>

#include "stereoDisparity/sgm/host_stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace rungs::stereo::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Byte = std::uint8_t;
constexpr int MaxBytes = 64;

// A short range takes a short vector, which saves memory and steps in each minimum.
constexpr int most_lanes(int candidates) {
  return candidates <= 16 ? 16 : candidates <= 32 ? 32 : MaxBytes;
}

inline int padded_candidates(const Job& job) {
  const int lanes = hn::Lanes(hn::CappedTag<Byte, MaxBytes>());
  return round_up(job.candidates(), std::min(lanes, most_lanes(job.candidates())));
}

// A row's census is kept as four rows of bytes, `stride` apart, so that costs are bytes too.
constexpr int CensusBytes = 4;

inline void census_row(const Plane& grey, int y, int width, int stride, Byte* census) {
  std::array<const Grey*, CensusBits> neighbours{};
  int count = 0;
  for (int j = -CensusRadiusY; j <= CensusRadiusY; ++j)
    for (int i = -CensusRadiusX; i <= CensusRadiusX; ++i)
      if (in_census(i, j)) neighbours[count++] = grey.row(y + j) + i;

  const hn::CappedTag<Grey, MaxBytes / 2> d;
  const hn::Rebind<Byte, decltype(d)> bytes;
  const Grey* row = grey.row(y);
  for (int x = 0; x < width; x += hn::Lanes(d)) {
    const auto centre = hn::LoadU(d, row + x);
    for (int part = 0; part < CensusBytes; ++part) {
      auto bits = hn::Zero(d);
      for (int n = 8 * part; n < std::min(8 * part + 8, CensusBits); ++n) {
        const auto darker = hn::VecFromMask(d, hn::Lt(hn::LoadU(d, neighbours[n] + x), centre));
        bits = hn::Sub(hn::Add(bits, bits), darker);
      }
      hn::StoreU(hn::DemoteTo(bytes, bits), bytes, census + part * stride + x);
    }
  }
}

// Folds a vector in halves down to 128 bits, where x86 has an instruction for the rest.
template <class D>
HWY_INLINE int least_lane([[maybe_unused]] D d, hn::Vec<D> values) {
#if HWY_TARGET == HWY_SCALAR
  return hn::GetLane(values);
#else
  if constexpr (HWY_ARCH_X86 && sizeof(hn::TFromD<D>) * hn::MaxLanes(D()) > 16) {
    const hn::Half<D> half;
    return least_lane(half, hn::Min(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
  } else {
    const hn::Repartition<std::uint16_t, D> words;  // Highway 1.0 cannot reduce bytes.
    if constexpr (sizeof(hn::TFromD<D>) == 1)
      values = hn::Min(values, hn::BitCast(d, hn::ShiftRight<8>(hn::BitCast(words, values))));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
    return _mm_extract_epi16(_mm_minpos_epu16(values.raw), 0);
#else
    return hn::GetLane(hn::MinOfLanes(words, hn::BitCast(words, values)));
#endif
  }
#endif
}

// A pixel's candidates fill whole vectors. Those past the range cost 255, and additions saturate.
// Loops work on a copy of their own: a store of bytes could, for all the compiler knows, change any
// other. `Size` is padded_candidates(), or 0 if that is known only at run time.
template <int Size>
class Candidates {
  static constexpr int MostLanes = Size == 0 ? MaxBytes : most_lanes(Size);
  using Bytes = hn::CappedTag<Byte, MostLanes>;
  using Words = hn::CappedTag<std::int16_t, MostLanes / 2>;
  using WordBytes = hn::Rebind<Byte, Words>;

 public:
  explicit Candidates(const Job& job)
      : width_(job.width),
        range_(job.settings.range),
        size_(padded_candidates(job)),
        small_penalty_(job.settings.sgm.small_penalty) {
    const int present = range_.count() - (size_ - hn::Lanes(Bytes()));
    for (int i = 0; i < MaxBytes; ++i) {
      missing_[i] = i < present ? 0 : 255;
      missing_sums_[i] = i < present ? 0 : NoCost;
    }
  }

  int size() const { return Size == 0 ? size_ : Size; }

  // The right census may be read up to size() bytes before and after its row.
  HWY_INLINE void costs(const Byte* left, const Byte* right, int stride, int x, Byte* out) const {
    const Bytes d;
    const int partner = x - range_.max;
    const Byte* from = right + std::clamp(partner, -size(), width_);
    const auto own0 = hn::Set(d, left[x]);
    const auto own1 = hn::Set(d, left[x + stride]);
    const auto own2 = hn::Set(d, left[x + 2 * stride]);
    const auto own3 = hn::Set(d, left[x + 3 * stride]);
    for (int i = 0; i < size(); i += hn::Lanes(d)) {
      const auto differing = [&](hn::Vec<Bytes> own, int part) HWY_ATTR {
        return hn::PopulationCount(hn::Xor(own, hn::LoadU(d, from + part * stride + i)));
      };
      auto cost = hn::Add(hn::Add(differing(own0, 0), differing(own1, 1)),
                          hn::Add(differing(own2, 2), differing(own3, 3)));
      if (i == last()) cost = hn::Or(cost, hn::LoadU(d, missing_));
      hn::Store(cost, d, out + i);
    }
    const int count = range_.count();
    if (partner < 0) std::fill(out, out + std::min(-partner, count), OutsideCost);
    if (partner + count > width_)
      std::fill(out + std::max(width_ - partner, 0), out + count, OutsideCost);
  }

  // One step along a path. It reads a byte on each side of `from`, and returns the least of `to`.
  HWY_INLINE Byte step(const Byte* from, int least, int jump, const Byte* costs, Byte* to) const {
    const Bytes d;
    const auto small = hn::Set(d, small_penalty_);
    const auto floor = hn::Set(d, least);
    const auto ceiling = hn::Set(d, jump);
    auto lowest = hn::Set(d, 255);
    for (int i = 0; i < size(); i += hn::Lanes(d)) {
      auto before = hn::LoadU(d, from + i - 1);
      auto after = hn::LoadU(d, from + i + 1);
      if (i == 0) before = hn::IfThenElse(hn::FirstN(d, 1), hn::Set(d, 255), before);
      if (i == last())
        after = hn::IfThenElse(hn::FirstN(d, hn::Lanes(d) - 1), after, hn::Set(d, 255));
      const auto near =
          hn::Min(hn::Load(d, from + i), hn::SaturatedAdd(hn::Min(before, after), small));
      const auto way_in = hn::Min(hn::Sub(near, floor), ceiling);
      const auto cost = hn::SaturatedAdd(hn::Load(d, costs + i), way_in);
      hn::Store(cost, d, to + i);
      lowest = hn::Min(lowest, cost);
    }
    return least_lane(d, lowest);
  }

  // Adds the four paths, and returns the least sum.
  HWY_INLINE int add(const std::array<const Byte*, 4>& paths, std::int16_t* sums) const {
    const Words d;
    auto lowest = hn::Set(d, NoCost);
    for (int i = 0; i < size(); i += hn::Lanes(d)) {
      auto sum = i < last() ? hn::Zero(d) : hn::LoadU(d, missing_sums_ + i - last());
      for (const Byte* path : paths)
        sum = hn::Add(sum, hn::PromoteTo(d, hn::Load(WordBytes(), path + i)));
      hn::Store(sum, d, sums + i);
      lowest = hn::Min(lowest, sum);
    }
    return least_lane(d, lowest);
  }

  // Finds the first candidate with that sum, and takes it and its neighbours out of the sums.
  HWY_INLINE void take_winner(std::int16_t* sums, Winner& winner) const {
    const Words d;
    auto first = hn::Set(d, NoCost);
    for (int i = size() - hn::Lanes(d); i >= 0; i -= hn::Lanes(d)) {
      const auto wins = hn::Eq(hn::Load(d, sums + i), hn::Set(d, winner.cost));
      first = hn::IfThenElse(wins, hn::Add(hn::Iota(d, 0), hn::Set(d, i)), first);
    }
    const int best = winner.candidate = least_lane(d, first);
    sums[best] = NoCost;
    winner.before = best > 0 ? std::exchange(sums[best - 1], NoCost) : NoCost;
    winner.after = best + 1 < size() ? std::exchange(sums[best + 1], NoCost) : NoCost;
  }

  HWY_INLINE int least_sum(const std::int16_t* sums) const {
    const Words d;
    auto lowest = hn::Set(d, NoCost);
    for (int i = 0; i < size(); i += hn::Lanes(d)) lowest = hn::Min(lowest, hn::Load(d, sums + i));
    return least_lane(d, lowest);
  }

 private:
  int last() const { return size() - hn::Lanes(Bytes()); }

  int width_;
  Range range_;
  int size_;
  int small_penalty_;
  Byte missing_[MaxBytes];  // Of the last vector: 255 for each candidate that is past the range.
  std::int16_t missing_sums_[MaxBytes];
};

}  // namespace rungs::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
