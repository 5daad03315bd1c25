// Systems of bodies for the tests.
#pragma once

#include <random>

#include "nbody/forces/sources.hpp"

namespace nbody {

// Bodies in a cube, with the masses and softenings that lead the solver to `law`.
inline Bodies cube(int count, Law law = Law::MixedMasses, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto next = [&]() -> double {
    return std::uniform_real_distribution<float>(-1, 1)(random);
  };
  Bodies bodies(count);
  for (Body& body : bodies)
    body = {law == Law::EqualMasses ? 1 : std::abs(next()),
            {next(), next(), next()},
            {next(), next(), next()},
            law == Law::General ? std::abs(next()) / 16 : 0.0625};
  return bodies;
}

}  // namespace nbody
