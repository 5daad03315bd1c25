#include "nbody/solver/units.hpp"

#include <algorithm>
#include <rungs/fail.hpp>

namespace nbody {
namespace {

double power_of_two_in(double value) { return value > 0 ? std::ldexp(1.0, std::ilogb(value)) : 1; }

void require_in_range(const char* what, double value) {
  const bool in_range = value == 0 || (value >= 1e-75 && value <= 1e75);
  if (!in_range)
    rungs::fail("the {} is {:g}, outside the limits of 1e-75 to 1e75.\nUse other units.", what,
                value);
}

// The quick laws add hundreds of pulls in a row in the state's precision. That is accurate only if
// no single pull, from a very near or a very heavy body, is millions of times the others.
Law choose_law(const Extent& extent, double size, double count, bool fp64) {
  const double mass_unit = power_of_two_in(extent.most_mass);
  const double length_unit = power_of_two_in(size);
  // As the solver will hold them, so that a file of floats gives the same answer.
  const auto same = [fp64](double a, double b) {
    return fp64 ? a == b : static_cast<float>(a) == static_cast<float>(b);
  };
  if (extent.least_softening == 0 ||
      !same(extent.least_softening / length_unit, extent.most_softening / length_unit))
    return Law::General;
  const double closeness = size / extent.least_softening;
  const double heaviness = extent.most_mass > 0 ? extent.most_mass * count / extent.total_mass : 1;
  if (closeness * closeness * heaviness > 0x1p24) return Law::General;
  return same(extent.least_mass / mass_unit, extent.most_mass / mass_unit) ? Law::EqualMasses
                                                                           : Law::MixedMasses;
}

}  // namespace

Units choose_units(const Bodies& bodies, const SolverConfig& config) {
  const Extent extent = extent_of(bodies);
  const double size = std::max(config.size.value_or(extent.size), extent.most_softening);
  require_in_range("size of the system", size);
  require_in_range("highest speed", extent.speed);
  require_in_range("largest mass", extent.most_mass);
  require_in_range("gravitational constant", config.gravitational_constant);

  Units units;
  units.law = config.law.value_or(choose_law(extent, size, bodies.size(), config.fp64));
  // A float holds r^6 for r from 2^-21 to 2^21, and 1 / r^3 from 2^-42 to 2^42. These leave a
  // system room to grow a millionfold, and resolve pairs down to 2^-50 of its size.
  units.length = units.law == Law::General ? power_of_two_in(size) * 0x1p-20
                                           : power_of_two_in(extent.most_softening) * 0x1p16;
  units.mass = power_of_two_in(extent.most_mass);
  const double orbital_speed =
      size > 0 ? std::sqrt(config.gravitational_constant * extent.total_mass / size) : 0;
  units.velocity = power_of_two_in(std::max(extent.speed, orbital_speed));
  return units;
}

}  // namespace nbody
