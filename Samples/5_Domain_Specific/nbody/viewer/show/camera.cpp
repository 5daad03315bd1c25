#include "nbody/viewer/show/camera.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace nbody {
namespace {

double radians(double degrees) { return std::fmod(degrees, 360) * std::numbers::pi / 180; }

template <class Measure>
double quantile(const Bodies& bodies, double share, Measure measure) {
  std::vector<double> values(bodies.size());
  std::ranges::transform(bodies, values.begin(), measure, &Body::position);
  const auto at = values.begin() + std::llround(share * (values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

Vec3 middle_of_crowd(const Bodies& bodies) {
  const auto middle = [&](auto axis) {
    return std::midpoint(quantile(bodies, 0.25, axis), quantile(bodies, 0.75, axis));
  };
  return {middle(&Vec3::x), middle(&Vec3::y), middle(&Vec3::z)};
}

Vec3 centre_of_mass(const Bodies& bodies) {
  double mass = 0;
  for (const Body& body : bodies) mass += body.mass;
  if (mass == 0) return middle_of_crowd(bodies);
  Vec3 centre;
  for (const Body& body : bodies) centre += body.position * (body.mass / mass);
  return centre;
}

}  // namespace

std::array<Vec3, 3> Camera::axes() const {
  const Vec3 right{std::cos(radians(turn)), std::sin(radians(turn)), 0};
  const Vec3 away = cross({0, 0, 1}, right);
  const Vec3 up = away * std::cos(radians(tilt)) + Vec3{0, 0, std::sin(radians(tilt))};
  return {right, up, cross(right, up)};
}

void Camera::orbit(double right, double down) {
  turn -= 180 * right;
  tilt -= 180 * down;
}

void Camera::pan(double right, double down) {
  const double side = 2 * radius * distance() / FocalLength;  // So that bodies follow the pointer.
  centre += (axes()[1] * down - axes()[0] * right) * side;
}

void Camera::zoom_by(double factor) { zoom = std::clamp(zoom * factor, 1e-3, 1e6); }

void Camera::fit(const Bodies& bodies) {
  const bool few = bodies.size() <= 64;
  centre = few ? centre_of_mass(bodies) : middle_of_crowd(bodies);
  const auto reach = [&](double share) {
    return quantile(bodies, share, [&](Vec3 at) { return length(at - centre); });
  };
  radius = few ? 1.3 * reach(1) : std::min(1.1 * reach(0.98), 2.5 * reach(0.8));
  if (radius == 0) radius = 1.3 * reach(1);
  if (radius == 0) radius = length(centre) > 0 ? length(centre) : 1;
}

}  // namespace nbody
