#pragma once

#include <cmath>

#include "nbody/forces/sources.hpp"
#include "nbody/parallel/share.hpp"

namespace nbody {

// The pull of a run of bodies on body `i`, one by one in double precision: the lowest rung, on a
// GPU or the CPU.
template <class T>
RUNGS_HOST_DEVICE Vec3 plain_pull(const Sources<T>& sources, int i, Range others) {
  const Vec3 own = sources.points[i].vector();
  const double own_softening = sources.half_softening2[i];
  Vec3 sum;
  for (int j = others.begin; j < others.end; ++j) {
    const Vec3 offset = sources.points[j].vector() - own;
    const double r2 = dot(offset, offset) + own_softening + sources.half_softening2[j];
    sum += offset * (sources.points[j].mass / (r2 * std::sqrt(r2)));
  }
  return sum * sources.gravity.constant;
}

}  // namespace nbody
