#pragma once

#include <stdexcept>

namespace rungs {

// The one error type. Its text names the cause and, on a second line, the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace rungs
