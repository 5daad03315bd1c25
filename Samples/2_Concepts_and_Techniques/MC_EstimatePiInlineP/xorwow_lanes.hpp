// XORWOW generators side by side, one to a vector lane. Each gives the words that cuRAND's does.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "MC_EstimatePiInlineP/keyed_points.hpp"

namespace rungs::pi {

struct XorwowLanes {
  static constexpr int Count = 16;
  using Row = std::array<std::uint32_t, Count>;

  std::array<Row, 5> shifted{};
  Row counter{};

  void set(int lane, const XorwowState& state) {
    for (int word = 0; word < 5; ++word) shifted[word][lane] = state.shifted[word];
    counter[lane] = state.counter;
  }

  // Writes the next word of every lane, then the next, until the span is full.
  void fill(std::span<std::uint32_t> words);
};

}  // namespace rungs::pi
