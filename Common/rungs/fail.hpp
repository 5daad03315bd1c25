#pragma once

#include <fmt/format.h>

#include <rungs/error.hpp>
#include <utility>

namespace rungs {

// Throws an Error with a formatted text. Apart from error.hpp so that .cu files need no {fmt}.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace rungs
