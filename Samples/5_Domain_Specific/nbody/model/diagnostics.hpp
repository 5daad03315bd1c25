#pragma once

#include "nbody/model/bodies.hpp"

namespace nbody {

// Sums over all bodies.
struct Diagnostics {
  double mass = 0;
  double kinetic = 0;
  double potential = 0;
  Vec3 momentum;
  Vec3 angular_momentum;

  double energy() const { return kinetic + potential; }
  double virial_ratio() const { return -2 * kinetic / potential; }  // 1 in equilibrium.
};

RUNGS_HOST_DEVICE inline Diagnostics operator+(const Diagnostics& a, const Diagnostics& b) {
  return {a.mass + b.mass, a.kinetic + b.kinetic, a.potential + b.potential,
          a.momentum + b.momentum, a.angular_momentum + b.angular_momentum};
}

// One body's part in everything but the potential.
RUNGS_HOST_DEVICE inline Diagnostics diagnostics_of(double mass, Vec3 position, Vec3 velocity) {
  return {mass, 0.5 * mass * dot(velocity, velocity), 0, velocity * mass,
          cross(position, velocity) * mass};
}

}  // namespace nbody
