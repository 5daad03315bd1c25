#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "nbody/model/hash.hpp"
#include "nbody/parallel/share.hpp"

namespace nbody {

// As many bodies as can each meet all the others within `interactions`, and at least 64. One comes
// from each equal run of bodies, at no fixed place in it, so that every row and lane of a kernel
// gets its turn. The last body, where kernels meet their edge, is always among them.
inline std::vector<int> sample_bodies(std::int64_t count, std::int64_t interactions) {
  std::vector<int> chosen(std::min(count, std::max<std::int64_t>(64, interactions / count)));
  for (std::int64_t k = 0; k < std::ssize(chosen); ++k) {
    const Range run = Range{0, count}.piece(k, std::ssize(chosen));
    chosen[k] = static_cast<int>(run.begin + scramble(k) % run.size());
  }
  chosen.back() = static_cast<int>(count - 1);
  return chosen;
}

}  // namespace nbody
