// Numbers from text, whole and nothing but: "12x" is not 12.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <rungs/fail.hpp>
#include <string_view>

namespace rungs {

template <class Number>
std::optional<Number> parse_exactly(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// A whole number in decimal; 1e6 and 2.5e3 are whole too.
template <class Integer>
Integer parse_whole(std::string_view text, Integer least, Integer most) {
  // Long double holds every 64-bit integer exactly.
  const auto value = parse_exactly<long double>(text);
  if (!value || !(*value >= least && *value <= most) || *value != std::floor(*value))
    fail("expected a whole number from {} to {}", least, most);
  return static_cast<Integer>(*value);
}

enum class Sign { Positive, NotNegative, Any };

inline double parse_real(std::string_view text, Sign sign) {
  const auto value = parse_exactly<double>(text);
  if (!value || !std::isfinite(*value)) fail("expected a number");
  if (sign == Sign::Positive && *value <= 0) fail("expected a number above 0");
  if (sign == Sign::NotNegative && *value < 0) fail("expected a number of 0 or more");
  return *value;
}

}  // namespace rungs
