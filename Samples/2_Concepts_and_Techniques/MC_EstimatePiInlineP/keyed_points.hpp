// Which points a seed stands for, on any device.
//
// Each chunk has an XORWOW generator of its own, whose whole state comes from Philox at the chunk's
// number. Each word from it is one point's cell. The point's other bits are Philox at the point's
// number, so they can be made on demand, and left unmade when the cell settles the point.
#pragma once

#include <array>
#include <cstdint>

#include "MonteCarloPi/model/circle.hpp"
#include "MonteCarloPi/model/philox.hpp"

namespace rungs::pi {

// Marsaglia's XORWOW: 160 bits of xorshift, plus a counter that hides their linearity.
struct XorwowState {
  static constexpr std::uint32_t CounterStep = 362'437;

  std::array<std::uint32_t, 5> shifted;
  std::uint32_t counter;
};

using Philox = FourWords(std::uint64_t seed, std::uint64_t subsequence, std::uint32_t draw);

// `Draw` is cuRAND's Philox on the GPU, and ours on the CPU.
template <Philox Draw>
struct KeyedPoints {
  std::uint64_t seed;

  RUNGS_HOST_DEVICE XorwowState state_of(std::uint64_t chunk) const {
    const FourWords first = Draw(seed, chunk, 0);
    const FourWords second = Draw(seed, chunk, 1);
    return {{first[0], first[1], first[2], first[3], second[0]}, second[1]};
  }

  RUNGS_HOST_DEVICE Point point(std::uint64_t index, Cell cell) const {
    const FourWords low = Draw(seed, index, 2);
    return {std::uint64_t{cell} >> 16 << 48 | join(low[0], low[1]) >> 16,
            std::uint64_t{cell} << 48 | join(low[2], low[3]) >> 16};
  }
};

}  // namespace rungs::pi
