#include <gtest/gtest.h>

#include <cmath>

#include "nbody/viewer/show/presets.hpp"
#include "nbody/viewer/show/system.hpp"

namespace nbody {
namespace {

constexpr auto Unwatched = [](double /*done*/) {};

double energy_of(System& system) { return system.solver().diagnostics().energy(); }

TEST(Presets, HaveAsManyBodiesAndLightsAsAskedFor) {
  for (const auto& [name, preset] : preset_names())
    for (const int count : {1, 2, 5, 7, 33, 65, 1001}) {
      SCOPED_TRACE(name + " of " + std::to_string(count));
      const Show show = make_preset(preset, count, count);
      ASSERT_EQ(std::ssize(show.bodies), count);
      ASSERT_EQ(std::ssize(show.lights), count);
      for (const Body& body : show.bodies) {
        ASSERT_GT(body.mass, 0);
        ASSERT_TRUE(std::isfinite(length(body.position) + length(body.velocity)));
      }
    }
}

TEST(Presets, HaveStepsShortEnoughToKeepTheirEnergy) {
  for (const auto& [name, preset] : preset_names()) {
    System system(make_preset(preset, 600, 1), {}, Integrator::Euler, {});
    const Diagnostics before = system.solver().diagnostics();
    system.advance(500, Unwatched);
    EXPECT_NEAR(energy_of(system), before.energy(), -0.03 * before.potential) << name;
  }
}

TEST(System, GoesOnFromWhereItWasInAnotherPrecision) {
  const Show show = make_preset(Preset::Galaxy, 200, 1);
  System steady(show, {}, Integrator::Euler, {});
  System switched(show, {}, Integrator::Euler, {});
  steady.advance(20, Unwatched);
  switched.advance(10, Unwatched);
  switched.retune({}, true);
  switched.advance(10, Unwatched);
  const Bodies& expected = steady.read_bodies();
  const Bodies& found = switched.read_bodies();
  for (std::size_t i = 0; i < found.size(); ++i)
    ASSERT_LT(length(found[i].position - expected[i].position), 1e-4);
}

TEST(System, TakesUpANewSofteningAndDamping) {
  System system(make_preset(Preset::Clusters, 200, 1), {}, Integrator::Euler, {});
  const Diagnostics before = system.solver().diagnostics();
  Tuning tuning;
  tuning.softening = 100;
  tuning.damping = 0.5;
  system.retune(tuning, false);
  system.advance(1, Unwatched);
  const Diagnostics after = system.solver().diagnostics();
  EXPECT_NEAR(after.kinetic / before.kinetic, 0.25, 0.001);
  EXPECT_NEAR(after.potential, -before.mass * before.mass / 200, 0.001);
}

TEST(Camera, SeesMostOfAnyCloudFromAnySide) {
  for (int trial = 0; trial < 100; ++trial) {
    Random random(7, trial);
    const double size = std::pow(10, random.uniform(-20, 20));
    const Vec3 middle = random.in_ball() * (100 * size);
    Bodies bodies(1 + trial * 3);
    for (Body& body : bodies)
      body = {random.uniform() * (trial % 3), middle + random.in_ball() * size, {}, 0};
    Camera camera{.centre = {}, .turn = random.uniform(-720, 720), .tilt = random.uniform(0, 360)};
    camera.fit(bodies);

    const auto [right, up, toward] = camera.axes();
    double seen = 0;
    for (const Body& body : bodies) {
      const Vec3 at = (body.position - camera.centre) * (1 / camera.radius);
      const double half_side = (camera.distance() - dot(at, toward)) / Camera::FocalLength;
      seen += std::hypot(dot(at, right), dot(at, up)) < half_side ? 1 : 0;
    }
    EXPECT_GE(seen, 0.97 * bodies.size()) << trial;
    if (bodies.size() > 1) {
      EXPECT_LT(camera.radius, 2.5 * size) << trial;
    }
  }
}

}  // namespace
}  // namespace nbody
