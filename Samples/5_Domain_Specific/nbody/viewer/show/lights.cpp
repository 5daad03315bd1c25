#include "nbody/viewer/show/lights.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <rungs/arithmetic.hpp>
#include <span>

#include "nbody/model/galaxy.hpp"

namespace nbody {
namespace {

constexpr Vec3 Amber{1, 0.5, 0.18};
constexpr Vec3 Gold{1, 0.66, 0.34};
constexpr Vec3 Rose{1, 0.24, 0.38};
constexpr Vec3 Violet{0.45, 0.28, 1};
constexpr Vec3 Blue{0.17, 0.42, 1};
constexpr Vec3 Ice{0.4, 0.62, 1};

constexpr Light DarkMatter{0.4F, 0.35F, 1, 0.0625F};

Vec3 mix(Vec3 from, Vec3 to, double share) {
  return from + (to - from) * std::clamp(share, 0.0, 1.0);
}

// Log-normal, as in the sky: a few stars far outshine the rest.
Light star(Vec3 colour, double mean, double spread, Random& random) {
  const double luminosity = mean * std::exp(spread * (random.normal() - spread / 2));
  return {static_cast<float>(colour.x), static_cast<float>(colour.y), static_cast<float>(colour.z),
          static_cast<float>(std::max(luminosity, 0.07))};
}

// `radius` is in scale lengths of the disc.
Light galaxy_light(GalaxyPart part, double radius, Random& random) {
  if (part == GalaxyPart::Halo) return DarkMatter;
  if (part == GalaxyPart::Bulge) return star(Amber, 1.6, 0.3, random);
  if (part == GalaxyPart::OldStars) return star(mix(Gold, Ice, radius / 3 - 0.3), 0.7, 0.5, random);
  if (random.uniform() < 0.03) return star(Rose, 6, 0.8, random);  // Glowing hydrogen.
  return star(mix(Blue, Ice, random.uniform() - 0.3), 2.4, 1.1, random);
}

// A file that calls every body dark, or none, still gives a halo away: a crowd of heavy bodies.
std::vector<bool> find_dark_matter(const Bodies& bodies, const std::optional<TipsyRest>& tipsy) {
  constexpr int Crowd = 64;
  std::vector<bool> dark(bodies.size());
  if (tipsy && tipsy->counts[1] < std::ssize(bodies)) {
    const auto [gas, halo, stars] = tipsy->counts;
    if (gas + stars > Crowd) std::fill_n(dark.begin() + gas, halo, true);
    return dark;
  }
  const Extent extent = extent_of(bodies);
  const auto heavy = std::ranges::count(bodies, extent.most_mass, &Body::mass);
  if (extent.most_mass > 3 * extent.least_mass && heavy > Crowd &&
      std::ssize(bodies) - heavy > heavy)
    for (std::size_t i = 0; i < bodies.size(); ++i) dark[i] = bodies[i].mass == extent.most_mass;
  return dark;
}

}  // namespace

Light rainbow_light(double place, Random& random) {
  constexpr std::array Stops{Gold, Amber, Rose, Violet, Blue, Ice};
  const double at = std::clamp(place, 0.0, 0.999) * (Stops.size() - 1);
  const auto stop = static_cast<std::size_t>(at);
  return star(mix(Stops[stop], Stops[stop + 1], at - stop), 1, 1, random);
}

Lights galaxy_lights(const Bodies& bodies, int galaxies) {
  Lights lights;
  for (int left = galaxies; left > 0; --left) {
    const std::span rest = std::span(bodies).subspan(lights.size());
    const int count = rungs::ceil_div(static_cast<int>(rest.size()), left);
    Vec3 centre;
    for (const Body& body : rest.first(count)) centre += body.position * (1.0 / count);
    for (int i = 0; i < count; ++i) {
      Random random(0, lights.size());
      lights.push_back(
          galaxy_light(galaxy_part(i, count), length(rest[i].position - centre), random));
    }
  }
  return lights;
}

Lights lights_by_radius(const Bodies& bodies, const std::optional<TipsyRest>& tipsy) {
  const std::vector<bool> dark = find_dark_matter(bodies, tipsy);
  Lights lights(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i)
    if (dark[i]) lights[i] = DarkMatter;
  Camera camera;
  frame_stars(camera, bodies, lights);

  // Of a handful, none may be too faint to find.
  const double spread = std::min(1.0, bodies.size() / 1000.0);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (dark[i]) continue;
    Random random(0, i);
    const double out = length(bodies[i].position - camera.centre) / camera.radius;
    const double blueness = 2.5 * out - 0.3 + 0.25 * spread * random.normal();
    lights[i] = star(mix(mix(Amber, Gold, 8 * out), Blue, blueness), 1, spread, random);
  }
  return lights;
}

void frame_stars(Camera& camera, const Bodies& bodies, const Lights& lights) {
  Bodies stars;
  for (const auto& [body, light] : std::views::zip(bodies, lights))
    if (light.luminosity > DarkMatter.luminosity) stars.push_back(body);
  camera.fit(stars);
}

}  // namespace nbody
