#pragma once

#include <array>
#include "nbody/model/bodies.hpp"

namespace nbody {

// Looks at a sphere in the user's units, which fills the picture's shorter side at a zoom of 1.
struct Camera {
  static constexpr double FocalLength = 2.8;  // In half sides of the picture.

  Vec3 centre;
  double radius = 1;
  double turn = 0;   // Degrees about z.
  double tilt = 35;  // Degrees from z.
  double zoom = 1;

  bool operator==(const Camera&) const = default;

  double distance() const { return 3 / zoom; }  // From the centre, in radii.
  std::array<Vec3, 3> axes() const;             // Right, up, and toward the eye.

  // A drag is measured rightward and downward, in shorter sides of the picture.
  void orbit(double right, double down);
  void pan(double right, double down);
  void zoom_by(double factor);

  // Takes in all of many bodies but the stragglers, or all of a few with room for their orbits.
  void fit(const Bodies& bodies);
};

}  // namespace nbody
