#pragma once

#include "nbody/model/bodies.hpp"
#include "nbody/model/random.hpp"

namespace nbody {

// In the order of their bodies. The young stars and the old make the disc.
enum class GalaxyPart { YoungStars, OldStars, Bulge, Halo };

GalaxyPart galaxy_part(int i, int count);

// Body `i` of a galaxy that turns about z, under G = 1. The disc has mass 1 and scale length 1.
Body galaxy_body(int i, int count, Random& random);

double galaxy_softening(int count);

// The radius that holds a given share of a Plummer sphere's mass.
inline double plummer_radius(double scale, double mass_share) {
  return scale / std::sqrt(std::pow(mass_share, -2.0 / 3) - 1);
}

}  // namespace nbody
