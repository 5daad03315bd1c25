#include "MC_EstimatePiInlineP/xorwow_lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "MC_EstimatePiInlineP/xorwow_lanes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rungs::pi::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void fill_vectors(XorwowLanes& lanes, std::span<std::uint32_t> words) {
  const hn::CappedTag<std::uint32_t, XorwowLanes::Count> tag;
  for (std::size_t lane = 0; lane < XorwowLanes::Count; lane += hn::Lanes(tag)) {
    auto oldest = hn::LoadU(tag, &lanes.shifted[0][lane]);
    auto second = hn::LoadU(tag, &lanes.shifted[1][lane]);
    auto third = hn::LoadU(tag, &lanes.shifted[2][lane]);
    auto fourth = hn::LoadU(tag, &lanes.shifted[3][lane]);
    auto newest = hn::LoadU(tag, &lanes.shifted[4][lane]);
    auto counter = hn::LoadU(tag, &lanes.counter[lane]);
    for (std::size_t place = lane; place < words.size(); place += XorwowLanes::Count) {
      const auto mixed = hn::Xor(oldest, hn::ShiftRight<2>(oldest));
      oldest = second;
      second = third;
      third = fourth;
      fourth = newest;
      newest = hn::Xor3(newest, hn::ShiftLeft<4>(newest), hn::Xor(mixed, hn::Add(mixed, mixed)));
      counter = hn::Add(counter, hn::Set(tag, XorwowState::CounterStep));
      hn::StoreU(hn::Add(newest, counter), tag, &words[place]);
    }
    hn::StoreU(oldest, tag, &lanes.shifted[0][lane]);
    hn::StoreU(second, tag, &lanes.shifted[1][lane]);
    hn::StoreU(third, tag, &lanes.shifted[2][lane]);
    hn::StoreU(fourth, tag, &lanes.shifted[3][lane]);
    hn::StoreU(newest, tag, &lanes.shifted[4][lane]);
    hn::StoreU(counter, tag, &lanes.counter[lane]);
  }
}

}  // namespace rungs::pi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rungs::pi {

HWY_EXPORT(fill_vectors);

void XorwowLanes::fill(std::span<std::uint32_t> words) {
  HWY_DYNAMIC_DISPATCH(fill_vectors)(*this, words);
}

}  // namespace rungs::pi
#endif
