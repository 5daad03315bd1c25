// Block barriers and warp collectives: the only points at which a GPU thread is suspended.
#pragma once

#include <cstdint>
#include <cstring>
#include <source_location>

namespace rungs::emulator {

constexpr int WarpSize = 32;

enum class Collective : std::uint8_t {
  Barrier,
  Ballot,
  All,
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor
};

// Suspends the caller until each live lane of `mask` has called with the same `collective` and
// `mask`. Returns the ballot of the lanes' values, or for a shuffle the value of the lane that
// `selector` selects.
std::uint64_t join_collective(Collective collective, unsigned mask, std::uint64_t value = 0,
                              int selector = 0);

template <class T>
T shuffle(Collective collective, unsigned mask, T value, int selector) {
  static_assert(sizeof(T) <= sizeof(std::uint64_t));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  bits = join_collective(collective, mask, bits, selector);
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

}  // namespace rungs::emulator

void __syncthreads(std::source_location call_site = std::source_location::current());

inline void __syncwarp(unsigned mask = ~0U) {
  rungs::emulator::join_collective(rungs::emulator::Collective::Barrier, mask);
}

inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return rungs::emulator::join_collective(rungs::emulator::Collective::Ballot, mask, predicate);
}

inline int __all_sync(unsigned mask, int predicate) {
  return rungs::emulator::join_collective(rungs::emulator::Collective::All, mask, !predicate) == 0;
}

template <class T>
T __shfl_sync(unsigned mask, T value, int source_lane) {
  return shuffle(rungs::emulator::Collective::ShuffleIndex, mask, value, source_lane);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta) {
  return shuffle(rungs::emulator::Collective::ShuffleUp, mask, value, delta);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta) {
  return shuffle(rungs::emulator::Collective::ShuffleDown, mask, value, delta);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int lane_mask) {
  return shuffle(rungs::emulator::Collective::ShuffleXor, mask, value, lane_mask);
}
