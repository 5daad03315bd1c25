#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "nbody/model/bodies.hpp"
#include "nbody/model/hash.hpp"

namespace nbody {

// One body's own stream of numbers, so that bodies can be made in any order on any thread.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t body) : state_(scramble(scramble(seed) + body)) {}

  // Never exactly 0 or 1.
  double uniform() {
    return (static_cast<double>(scramble(state_ += Golden) >> 12) + 0.5) * 0x1p-52;
  }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double angle() { return 2 * std::numbers::pi * uniform(); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(angle());
  }

  Vec3 on_sphere() {
    const double z = uniform(-1, 1);
    const double around = angle();
    const double ring = std::sqrt(1 - z * z);
    return {ring * std::cos(around), ring * std::sin(around), z};
  }

  Vec3 in_ball() {
    const double radius = std::cbrt(uniform());
    return on_sphere() * radius;
  }

 private:
  std::uint64_t state_;
};

}  // namespace nbody
