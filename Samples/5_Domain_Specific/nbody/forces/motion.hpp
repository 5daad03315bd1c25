#pragma once

#include "nbody/forces/sources.hpp"

namespace nbody {

// v = (v + a * kick) * damping, then x += v * drift. Both integrators are made of these.
struct Move {
  double kick = 0;
  double damping = 1;
  double drift = 0;

  bool operator==(const Move&) const = default;
  RUNGS_HOST_DEVICE bool changes_nothing() const { return kick == 0 && damping == 1 && drift == 0; }
};

template <class T>
struct Motion {
  Point<T>* positions = nullptr;
  Point<T>* velocities = nullptr;
  Move move;

  // In double, rounded once: it is O(N), and a step of any size then stays in range.
  RUNGS_HOST_DEVICE void apply(int i, Vec3 acceleration) const {
    if (move.changes_nothing()) return;
    const Point<T> from = positions[i];
    const Vec3 v = (velocities[i].vector() + acceleration * move.kick) * move.damping;
    const Vec3 x = from.vector() + v * move.drift;
    velocities[i] = {T(v.x), T(v.y), T(v.z), 0};
    if (move.drift != 0) positions[i] = {T(x.x), T(x.y), T(x.z), from.mass};
  }
};

}  // namespace nbody
