// What every force kernel reads: the bodies in the solver's own units and precision.
#pragma once

#include <rungs/arithmetic.hpp>
#include <type_traits>

#include "nbody/model/bodies.hpp"

namespace nbody {

// A position and its mass, or a velocity and nothing: one 16-byte load in single precision.
template <class T>
struct alignas(16) Point {
  T x, y, z, mass;

  RUNGS_HOST_DEVICE Vec3 vector() const { return {x, y, z}; }
};

// What the data lets a kernel leave out. solver/units.cpp chooses.
enum class Law {
  EqualMasses,  // One mass and one softening, so no pull is far above the others.
  MixedMasses,  // The same, but the masses differ.
  General,      // Any softening for each body, zero too, and any spread of masses.
};

// Added to every squared distance. It is too small to change one between distinct bodies, and it
// keeps 1 / r^3 finite at r = 0, where the pull is then that number times an offset of zero. So no
// kernel needs a branch for a body meeting itself, or another at the same place.
template <class T>
constexpr T LeastSoftening2 = std::is_same_v<T, float> ? 0x1p-80 : 0x1p-600;

// Stands in for the bodies past the last, so far away that 1 / r^3 comes out as exactly zero.
template <class T>
RUNGS_HOST_DEVICE constexpr Point<T> nobody() {
  return {static_cast<T>(std::is_same_v<T, float> ? 0x1p60 : 0x1p400), 0, 0, 0};
}

template <class T>
struct Gravity {
  Law law = Law::General;
  double constant = 1;  // G
  T equal_mass = 1;     // Under Law::EqualMasses.
  T softening2 = 0;     // Unless the law is General.

  // For kernels that leave an equal mass out of their sums.
  double pair_factor() const { return law == Law::EqualMasses ? constant * equal_mass : constant; }
};

template <class T>
struct Sources {
  const Point<T>* points = nullptr;
  const T* half_softening2 = nullptr;  // A pair's squared softening is the sum of its two.
  int count = 0;
  Gravity<T> gravity;

  RUNGS_HOST_DEVICE Point<T> point(int i) const { return i < count ? points[i] : nobody<T>(); }
  RUNGS_HOST_DEVICE T softening(int i) const { return i < count ? half_softening2[i] : T(1); }
};

}  // namespace nbody
