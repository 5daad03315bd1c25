// CUDA's arithmetic and bit intrinsics, as far as the suite uses them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

// CUDA overloads these for float in the global namespace.
using std::abs, std::fma, std::isfinite, std::sqrt;

template <class A, class B>
auto min(A a, B b) {
  using Result = decltype(+a + +b);
  if constexpr (std::is_floating_point_v<Result>) return std::fmin(Result(a), Result(b));
  return std::min<Result>(a, b);
}

template <class A, class B>
auto max(A a, B b) {
  using Result = decltype(+a + +b);
  if constexpr (std::is_floating_point_v<Result>) return std::fmax(Result(a), Result(b));
  return std::max<Result>(a, b);
}

// glibc 2.42 declares rsqrt and rsqrtf too. Templates do not conflict with those declarations.
template <class T>
T rsqrt(T value) {
  return 1 / std::sqrt(value);
}

template <class = void>
float rsqrtf(float value) {
  return 1 / std::sqrt(value);
}

template <class T>
T __ldg(const T* address) {
  return *address;
}

inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __clz(unsigned bits) { return std::countl_zero(bits); }
inline int __ffs(unsigned bits) { return bits == 0 ? 0 : std::countr_zero(bits) + 1; }

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (std::uint64_t{high} << 32 | low) << shift % 32 >> 32;
}

// Hexadecimal digit i of `selector` is the index of result byte i among the bytes of high:low.
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  const auto select_byte = [&](int i) {
    return static_cast<unsigned>(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  };
  return select_byte(0) | select_byte(1) | select_byte(2) | select_byte(3);
}

inline unsigned __vsadu4(unsigned a, unsigned b) {
  const auto subtract_bytes = [&](int shift) {
    return std::abs(static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff));
  };
  return subtract_bytes(0) + subtract_bytes(8) + subtract_bytes(16) + subtract_bytes(24);
}

inline unsigned __vminu2(unsigned a, unsigned b) {
  return std::min(a & 0xffff0000, b & 0xffff0000) | std::min(a & 0xffff, b & 0xffff);
}

inline unsigned __viaddmin_u32(unsigned a, unsigned b, unsigned c) { return std::min(a + b, c); }

inline unsigned __viaddmin_u16x2(unsigned a, unsigned b, unsigned c) {
  return __vminu2(((a & 0xffff0000) + (b & 0xffff0000)) | ((a + b) & 0xffff), c);
}
