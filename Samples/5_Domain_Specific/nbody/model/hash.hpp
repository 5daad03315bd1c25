#pragma once

#include <cstdint>

namespace nbody {

constexpr std::uint64_t Golden = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio.

// A one-to-one scrambling of 64 bits (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// Each word is scrambled with its place and added, so one changed word always changes the hash.
class Hash {
 public:
  void add(std::uint64_t word) { sum_ += scramble(word + (place_ += Golden)); }
  std::uint64_t value() const { return sum_; }

 private:
  std::uint64_t sum_ = 0;
  std::uint64_t place_ = 0;
};

}  // namespace nbody
