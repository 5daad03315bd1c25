#pragma once

#include <optional>
#include <string>

#include "nbody/viewer/show/lights.hpp"

namespace nbody {

// What the sliders set.
template <class Value>
struct Dials {
  Value damping{};
  Value softening{};
  Value dt{};
  Value cluster_scale{};
  Value velocity_scale{};

  bool operator==(const Dials&) const = default;
};

using Parameters = Dials<double>;
using Tuning = Dials<std::optional<double>>;  // Those that the user has set.

inline Parameters tuned(const Parameters& own, const Tuning& tuning) {
  return {tuning.damping.value_or(own.damping), tuning.softening.value_or(own.softening),
          tuning.dt.value_or(own.dt), tuning.cluster_scale.value_or(own.cluster_scale),
          tuning.velocity_scale.value_or(own.velocity_scale)};
}

// A system at its start, and how to look at it.
struct Show {
  std::string name;
  Bodies bodies;
  Lights lights;
  Camera camera;
  Parameters parameters;  // Its own, before any tuning.
  double time = 0;
};

}  // namespace nbody
