// How each body shines. A body keeps its light for good, so colour tells where it came from.
#pragma once

#include <optional>
#include <vector>

#include "nbody/io/snapshot.hpp"
#include "nbody/model/random.hpp"
#include "nbody/viewer/show/camera.hpp"

namespace nbody {

// A linear colour, and a luminosity that is about 1 on average.
struct Light {
  float red = 1;
  float green = 1;
  float blue = 1;
  float luminosity = 1;
};

using Lights = std::vector<Light>;

// From gold at 0 through rose and violet to blue at 1.
Light rainbow_light(double place, Random& random);

// For the bodies of the galaxy model, or the two galaxies of the collision model, at their start.
Lights galaxy_lights(const Bodies& bodies, int galaxies);

// For bodies that come with no story: gold within and blue without, and dark matter faint.
Lights lights_by_radius(const Bodies& bodies, const std::optional<TipsyRest>& tipsy = {});

// Fits the camera to all but the dark matter.
void frame_stars(Camera& camera, const Bodies& bodies, const Lights& lights);

}  // namespace nbody
