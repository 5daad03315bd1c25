#include "nbody/model/galaxy.hpp"

#include <algorithm>
#include <numbers>

namespace nbody {
namespace {

struct Sphere {
  double mass;
  double scale;
  double kept;  // The share of the mass inside the radius at which it is cut off.

  double mass_within(double r) const {
    return mass * std::min(1.0, std::pow(r / std::hypot(r, scale), 3) / kept);
  }
  double relative_density(double r) const { return std::pow(r * r + scale * scale, -2.5); }
};

constexpr Sphere Bulge{0.2, 0.35, 0.97};
constexpr Sphere Halo{3, 4, 0.85};
constexpr double DiscThickness = 0.08;

// How many bodies each part has.
struct Census {
  explicit Census(int count) : halo(count / 4), bulge(count / 8), disc(count - halo - bulge) {}

  int halo;
  int bulge;
  int disc;
};

// Of a circular orbit, with the disc's mass taken as spherical.
double orbital_speed2(double r) {
  const double disc = 1 - (1 + r + r * r / 6) * std::exp(-r);  // A third of it is young.
  return (disc + Bulge.mass_within(r) + Halo.mass_within(r)) / r;
}

// How far around the disc one of its two trailing arms lies.
double arm_angle(double radius, double width, Random& random) {
  const double arm = random.uniform() < 0.5 ? 0 : std::numbers::pi;
  return arm - 2.8 * std::log(radius + 0.3) + width * random.normal();
}

// Young stars keep away from the centre, crowd the arms, and are on nearly circular orbits.
Body disc_star(bool young, int count, Random& random) {
  double radius = 0;
  do radius = -std::log(random.uniform() * random.uniform() * (young ? random.uniform() : 1));
  while (radius > 6.5);
  const bool in_arm = random.uniform() < (young ? 0.75 : 0.3);
  const double around = in_arm ? arm_angle(radius, young ? 0.25 : 0.5, random) : random.angle();
  const Vec3 outward{std::cos(around), std::sin(around), 0};
  const Vec3 forward = cross({0, 0, 1}, outward);
  const double warmth = young ? 0.4 : 1;
  const double height = warmth * DiscThickness * std::atanh(random.uniform(-1, 1));

  // Toomre's Q near 1.2: warm enough not to clump, cool enough to grow spiral arms.
  const double density = std::exp(-radius) / (2 * std::numbers::pi);
  const double circular = std::sqrt(orbital_speed2(radius));
  const double epicycle_rate = 1.6 * circular / radius;
  const double radial = std::min(1.2 * 3.36 * density / epicycle_rate, 0.4 * circular);
  const double vertical = std::sqrt(std::numbers::pi * density * DiscThickness);
  const Vec3 stir =
      Vec3{random.normal() * radial, random.normal() * radial * 0.8, random.normal() * vertical} *
      warmth;

  Body body;
  body.mass = 1.0 / count;
  body.position = outward * radius + Vec3{0, 0, height};
  body.velocity = outward * stir.x + forward * (circular + stir.y) + Vec3{0, 0, stir.z};
  return body;
}

// Its speed comes from the Jeans equation: pressure at a radius bears the weight of all above it.
Body sphere_body(const Sphere& sphere, int count, Random& random) {
  constexpr int Steps = 24;
  const double radius = plummer_radius(sphere.scale, sphere.kept * random.uniform());
  const double log_step = std::log(plummer_radius(sphere.scale, sphere.kept) / radius) / Steps;
  double pressure = 0;
  for (int k = 0; k < Steps; ++k) {
    const double r = radius * std::exp((k + 0.5) * log_step);
    pressure += sphere.relative_density(r) * orbital_speed2(r) * log_step;
  }
  Body body;
  body.mass = sphere.mass / count;
  body.position = random.on_sphere() * radius;
  body.velocity = Vec3{random.normal(), random.normal(), random.normal()} *
                  std::sqrt(pressure / sphere.relative_density(radius));
  return body;
}

}  // namespace

double galaxy_softening(int count) { return 1.5 / std::cbrt(count); }

GalaxyPart galaxy_part(int i, int count) {
  const Census census(count);
  if (i < census.disc) return i < census.disc / 3 ? GalaxyPart::YoungStars : GalaxyPart::OldStars;
  return i < census.disc + census.bulge ? GalaxyPart::Bulge : GalaxyPart::Halo;
}

Body galaxy_body(int i, int count, Random& random) {
  const Census census(count);
  const GalaxyPart part = galaxy_part(i, count);
  Body body = part == GalaxyPart::Halo ? sphere_body(Halo, census.halo, random)
              : part == GalaxyPart::Bulge
                  ? sphere_body(Bulge, census.bulge, random)
                  : disc_star(part == GalaxyPart::YoungStars, census.disc, random);
  body.softening = galaxy_softening(count);
  return body;
}

}  // namespace nbody
