// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) for the CPU; the GPU has cuRAND's.
// It is a keyed shuffle of a counter, so any of its outputs can be had without those before it.
#pragma once

#include <array>
#include <cstdint>

namespace rungs::pi {

using FourWords = std::array<std::uint32_t, 4>;

// Words 4 * draw to 4 * draw + 3 of the subsequence, as cuRAND numbers them.
constexpr FourWords philox(std::uint64_t seed, std::uint64_t subsequence, std::uint32_t draw) {
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  const auto high = [](std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); };
  FourWords words = {draw, 0, low(subsequence), high(subsequence)};
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t left = std::uint64_t{0xD2511F53} * words[0];
    const std::uint64_t right = std::uint64_t{0xCD9E8D57} * words[2];
    words = {high(right) ^ words[1] ^ (low(seed) + round * 0x9E3779B9), low(right),
             high(left) ^ words[3] ^ (high(seed) + round * 0xBB67AE85), low(left)};
  }
  return words;
}

constexpr std::uint64_t join(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace rungs::pi
