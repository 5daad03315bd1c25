// The initial conditions that need no file. The same Start gives the same bodies on any machine.
#pragma once

#include <cstdint>

#include "nbody/model/bodies.hpp"

namespace nbody {

enum class Model {
  Shell,      // Unit masses in a turning shell: the benchmark's.
  Random,     // Unit masses in a ball, moving at random.
  Expand,     // Unit masses in a ball, flying apart.
  Plummer,    // A star cluster in equilibrium, of mass 1 and energy -1/4.
  Galaxy,     // A disc with a bulge and a dark halo.
  Collision,  // Two such galaxies about to meet.
};

struct Start {
  Model model = Model::Shell;
  int bodies = 4096;
  std::uint64_t seed = 1;
  double cluster_scale = 1.5;  // These two shape the unit-mass models.
  double velocity_scale = 8;
  double gravitational_constant = 1;  // The others are in equilibrium under this.
};

// Each body has the softening that suits the model.
Bodies make_bodies(const Start& start);

}  // namespace nbody
