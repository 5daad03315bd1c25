#include "nbody/viewer/show/presets.hpp"

#include <algorithm>
#include <numbers>

#include "nbody/model/starts.hpp"

namespace nbody {
namespace {

constexpr double ClassicStep = 0.016;

Camera camera_at(double radius, double tilt) {
  return {.centre = {}, .radius = radius, .tilt = tilt};
}

Show begin_show(const Start& start, double dt, const Camera& camera) {
  Show show;
  show.bodies = make_bodies(start);
  show.camera = camera;
  show.parameters = {1, extent_of(show.bodies).most_softening, dt, 1, 1};
  return show;
}

struct Cluster {
  int count;
  double mass;
  double size;
  Vec3 position;
  Vec3 velocity;
  double colour;  // Its place in the rainbow.
};

void add_cluster(Show& show, const Cluster& cluster, std::uint64_t seed) {
  if (cluster.count == 0) return;
  for (const Body& star : make_bodies({Model::Plummer, cluster.count, seed})) {
    Random random(0, show.bodies.size());
    show.lights.push_back(rainbow_light(cluster.colour + 0.04 * random.normal(), random));
    show.bodies.push_back(
        {star.mass * cluster.mass, cluster.position + star.position * cluster.size,
         cluster.velocity + star.velocity * std::sqrt(cluster.mass / cluster.size),
         show.parameters.softening});
  }
}

// More unit masses make a larger ball of the same density, around whose edge a body would always
// circle at this many radians per unit of time.
constexpr double OrbitRate = std::numbers::sqrt2 / 4;

Show unit_masses(Model model, int count, std::uint64_t seed, double rate, double framed) {
  const double scale = std::cbrt(count) / 2;
  Show show = begin_show({model, count, seed, scale, rate / scale}, ClassicStep,
                         camera_at(4 * scale * framed, 40));
  show.parameters.cluster_scale = scale;
  show.parameters.velocity_scale = rate / scale;
  for (const Body& body : show.bodies) {
    Random random(0, show.lights.size());
    const Vec3 at = body.position * (1 / (4 * scale));
    const double place = model == Model::Shell ? std::hypot(at.x, at.y) : length(at);
    show.lights.push_back(rainbow_light(place * place, random));
  }
  return show;
}

// Plane waves in the velocities, which gravity turns into sheets, filaments and knots.
void add_ripples(Show& show, double strength, std::uint64_t seed) {
  constexpr int Waves = 96;
  const double radius = 4 * show.parameters.cluster_scale;
  for (int wave = 0; wave < Waves; ++wave) {
    Random random(~seed, wave);
    const Vec3 along = random.on_sphere();
    const double number = 4 * std::pow(6, random.uniform()) / radius;
    const double phase = random.angle();
    const double speed = strength / std::sqrt(Waves) / number;
    for (Body& body : show.bodies)
      body.velocity += along * (speed * std::sin(number * dot(along, body.position) + phase));
  }
}

Show shell(int count, std::uint64_t seed) {
  return unit_masses(Model::Shell, count, seed, 1.1 * OrbitRate, 1.5);
}

Show random_ball(int count, std::uint64_t seed) {
  Show show = unit_masses(Model::Random, count, seed, 0.1 * OrbitRate, 1.4);
  // With no spin and no ripples it would fall into one featureless ball within seconds.
  for (Body& body : show.bodies) body.velocity += cross({0, 0, 1.1 * OrbitRate}, body.position);
  add_ripples(show, OrbitRate, seed);
  return show;
}

Show expanding_ball(int count, std::uint64_t seed) {
  Show show = unit_masses(Model::Expand, count, seed, 1.2 * OrbitRate, 3.6);
  add_ripples(show, 1.85 * OrbitRate, seed);
  return show;
}

Show galaxy(int count, std::uint64_t seed) {
  Show show = begin_show({Model::Galaxy, count, seed}, ClassicStep, camera_at(5.4, 45));
  show.lights = galaxy_lights(show.bodies, 1);
  return show;
}

Show collision(int count, std::uint64_t seed) {
  Show show = begin_show({Model::Collision, count, seed}, 0.025, camera_at(9.5, 25));
  show.lights = galaxy_lights(show.bodies, 2);
  return show;
}

// A dwarf falls through the middle of a disc, and a ring spreads like a ripple in a pond.
Show ring(int count, std::uint64_t seed) {
  constexpr double GalaxyMass = 4.2;
  const Cluster dwarf{count / 10, 1.6, 0.6, {0.3, 0, 6}, {0, 0, -1.5}, 0.25};
  Show show = galaxy(count - dwarf.count, seed);
  show.camera = camera_at(8, 42);
  for (Body& body : show.bodies) body.velocity += dwarf.velocity * (-0.3 * dwarf.mass / GalaxyMass);
  add_cluster(show, dwarf, seed + 1);
  return show;
}

// Six clusters on a ring that turns too slowly to keep them apart.
Show clusters(int count, std::uint64_t seed) {
  constexpr int Clusters = 6;
  Show show;
  show.camera = camera_at(6.5, 35);
  show.parameters = {1, 1 / std::cbrt(count), 0.025, 1, 1};
  for (int k = 0; k < Clusters; ++k) {
    const double around = 2 * std::numbers::pi * k / Clusters;
    const Vec3 at = Vec3{std::cos(around), std::sin(around), 0} * (k % 2 == 0 ? 5.2 : 3.4);
    add_cluster(
        show,
        {(count + k) / Clusters, 0.6, 0.7, at, cross({0, 0, 0.085}, at), k / (Clusters - 1.0)},
        seed + k);
  }
  return show;
}

}  // namespace

Show make_preset(Preset preset, int count, std::uint64_t seed) {
  constexpr std::array Makers{shell,    galaxy,      collision,     ring,
                              clusters, random_ball, expanding_ball};
  Show show = Makers.at(static_cast<std::size_t>(preset))(count, seed);
  show.name = name_of(preset, preset_names());
  return show;
}

}  // namespace nbody
