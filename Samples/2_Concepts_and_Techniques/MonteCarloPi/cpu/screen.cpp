#include "MonteCarloPi/cpu/screen.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "MonteCarloPi/cpu/screen.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rungs::pi::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Near the circle, x^2 + y^2 grows by less than 185,400 from a cell's near corner to its far one.
// The rest is room for the rounding of floats, which is under 1,024.
constexpr float Reach = 187'392;
constexpr float Doubt = Reach + 2048;

int screen_vectors(std::span<const Cell> cells, Cell flips, std::vector<int>& doubtful) {
  constexpr int MostLanes = 16;
  const hn::CappedTag<Cell, MostLanes> words;
  const hn::RebindToSigned<decltype(words)> ints;
  const hn::RebindToFloat<decltype(words)> floats;
  const int lanes = static_cast<int>(hn::Lanes(words));
  const int size = static_cast<int>(cells.size());
  constexpr auto DoubtBits = std::bit_cast<std::uint32_t>(Doubt);

  auto inside = hn::Zero(words);
  int place = 0;
  for (; place + lanes <= size; place += lanes) {
    const auto cell = hn::Xor(hn::LoadU(words, &cells[place]), hn::Set(words, flips));
    const auto x = hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<16>(cell)));
    const auto y = hn::ConvertTo(floats, hn::BitCast(ints, hn::And(cell, hn::Set(words, 0xffff))));
    const auto gap = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Set(floats, Reach - 0x1p32F)));
    // The sign bit counts the sure ones, and as unsigned numbers the doubtful gaps are the least.
    const auto bits = hn::BitCast(words, gap);
    inside = hn::Add(inside, hn::ShiftRight<31>(bits));
    if (HWY_LIKELY(hn::AllFalse(words, hn::Lt(bits, hn::Set(words, DoubtBits))))) continue;

    std::array<std::uint32_t, MostLanes> each{};
    hn::StoreU(bits, words, each.data());
    for (int lane = 0; lane < lanes; ++lane)
      if (each[lane] < DoubtBits) doubtful.push_back(place + lane);
  }
  for (; place < size; ++place) doubtful.push_back(place);
  return static_cast<int>(hn::GetLane(hn::SumOfLanes(words, inside)));
}

}  // namespace rungs::pi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rungs::pi {

HWY_EXPORT(screen_vectors);

int screen_cells(std::span<const Cell> cells, Cell flips, std::vector<int>& doubtful) {
  doubtful.clear();
  return HWY_DYNAMIC_DISPATCH(screen_vectors)(cells, flips, doubtful);
}

}  // namespace rungs::pi
#endif
