#include "nbody/model/starts.hpp"

#include <numbers>

#include "nbody/model/diagnostics.hpp"
#include "nbody/model/galaxy.hpp"
#include "nbody/model/random.hpp"

namespace nbody {
namespace {

Body unit_mass(const Start& start, Random& random) {
  const double scale = start.cluster_scale;
  const double rate = start.velocity_scale * scale;
  Body body{.mass = 1, .position = {}, .velocity = {}, .softening = 0.1};
  if (start.model == Model::Shell) {
    const double radius = scale * random.uniform(2.5, 4);
    body.position = random.on_sphere() * radius;
    body.velocity = cross({0, 0, rate}, body.position);
  } else {
    body.position = random.in_ball() * (4 * scale);
    body.velocity =
        start.model == Model::Expand ? body.position * rate : random.in_ball() * (4 * scale * rate);
  }
  return body;
}

// Body i takes the i-th shell of equal mass, which keeps a small cluster's energy near the model's.
Body plummer_star(int i, int count, Random& random) {
  constexpr double Scale = 3 * std::numbers::pi / 16;
  const double radius = plummer_radius(Scale, 0.999 * (i + random.uniform()) / count);
  const double escape_speed = std::sqrt(2 / std::hypot(radius, Scale));
  // The share q of the escape speed has the density q^2 (1 - q^2)^3.5, which stays under 0.1.
  double q = random.uniform();
  while (0.1 * random.uniform() > q * q * std::pow(1 - q * q, 3.5)) q = random.uniform();
  return {1.0 / count, random.on_sphere() * radius, random.on_sphere() * (q * escape_speed),
          0.5 / std::cbrt(count)};
}

// The first half of the bodies make one galaxy, the rest a second, tilted, on a grazing orbit.
Body colliding_body(int i, int count, Random& random) {
  const int half = (count + 1) / 2;
  const bool second = i >= half;
  Body body = second ? galaxy_body(i - half, count - half, random) : galaxy_body(i, half, random);
  if (second)
    for (Vec3* v : {&body.position, &body.velocity})
      *v = {v->x, 0.6 * v->y - 0.8 * v->z, 0.8 * v->y + 0.6 * v->z};
  const double side = second ? -1 : 1;
  body.position += Vec3{-7, -2.5, 0} * side;
  body.velocity += Vec3{0.42, 0, 0} * side;
  body.softening = galaxy_softening(half);
  return body;
}

Body make_body(const Start& start, int i) {
  Random random(start.seed, i);
  if (start.model == Model::Plummer) return plummer_star(i, start.bodies, random);
  if (start.model == Model::Galaxy) return galaxy_body(i, start.bodies, random);
  if (start.model == Model::Collision) return colliding_body(i, start.bodies, random);
  return unit_mass(start, random);
}

// Brings the centre of mass to rest at the origin, and returns the kinetic energy left.
double centre(Bodies& bodies) {
  Diagnostics sums;
  Vec3 moment;
  for (const Body& body : bodies) {
    sums = sums + diagnostics_of(body.mass, body.position, body.velocity);
    moment += body.position * body.mass;
  }
  double kinetic = 0;
  for (Body& body : bodies) {
    body.position += moment * (-1 / sums.mass);
    body.velocity += sums.momentum * (-1 / sums.mass);
    kinetic += 0.5 * body.mass * dot(body.velocity, body.velocity);
  }
  return kinetic;
}

}  // namespace

Bodies make_bodies(const Start& start) {
  Bodies bodies(start.bodies);
#pragma omp parallel for if (start.bodies > 16384)
  for (int i = 0; i < start.bodies; ++i) bodies[i] = make_body(start, i);
  if (start.model < Model::Plummer) return bodies;

  const double kinetic = centre(bodies);
  const double to_standard = start.model == Model::Plummer && kinetic > 0 ? 0.25 / kinetic : 1;
  const double speed_up = std::sqrt(start.gravitational_constant * to_standard);
  for (Body& body : bodies) body.velocity = body.velocity * speed_up;
  return bodies;
}

}  // namespace nbody
