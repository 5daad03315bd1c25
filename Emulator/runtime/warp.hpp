// The state of a warp's lanes, and the results of its collectives.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "emulator/synchronization.hpp"

namespace rungs::emulator {

// A lane's arguments to join_collective(), and its result.
struct LaneCall {
  Collective collective;
  unsigned mask;
  int selector;
  std::uint64_t value;
  std::uint64_t result;
};

// Each mask has a bit for each lane. A live lane that is neither ready nor in a collective waits
// at the block's barrier.
struct Warp {
  unsigned live_mask = 0;
  unsigned ready_mask = 0;
  unsigned collective_mask = 0;
  std::array<LaneCall, WarpSize> calls = {};

  // If all participants of `lane`'s collective have joined, gives each its result and readies it.
  void try_complete_collective(int lane) {
    const unsigned participants = calls[lane].mask & live_mask;
    if ((participants & ~collective_mask) == 0) complete_collective(calls[lane], participants);
  }

 private:
  void complete_collective(const LaneCall& call, unsigned participants);
};

template <class Visit>
void for_each_lane(unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

}  // namespace rungs::emulator
