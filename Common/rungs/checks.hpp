#pragma once

#include <rungs/fail.hpp>
#include <string_view>

namespace rungs {

// Fails unless error <= limit. Written this way round so that NaN fails too.
inline void require_within(std::string_view what, double error, double limit) {
  if (!(error <= limit))
    fail("check failed: {} is {:.3g}, and the limit is {:.3g}", what, error, limit);
}

}  // namespace rungs
