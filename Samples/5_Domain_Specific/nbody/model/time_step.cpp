#include "nbody/model/time_step.hpp"

#include <algorithm>

#include "nbody/model/sampling.hpp"

namespace nbody {
namespace {

constexpr double StepsPerRadian = 32;
constexpr double StepsPerFlyBy = 2;

// Rounded down. Bodies that nothing moves or pulls can take any step.
double tidy_step(double step) {
  return std::isnormal(step) ? std::ldexp(1.0, std::ilogb(step)) : 1;
}

// How near a bound pair would come if left alone. A plunge is taken to stop at a sixteenth of the
// distance, or the step would be zero.
double pericentre(Vec3 offset, Vec3 velocity, double distance, double attraction) {
  const double energy = dot(velocity, velocity) / 2 - attraction / distance;
  if (!(energy < 0)) return distance;
  const Vec3 spin = cross(offset, velocity);
  const double latus = dot(spin, spin) / attraction;
  const double eccentricity = std::sqrt(std::max(0.0, 1 + 2 * energy * latus / attraction));
  return std::max(latus / (1 + eccentricity), distance / 16);
}

// The square of the steps per unit of time that one body needs.
double needed_rate2(const Bodies& bodies, const Body& own, double gravitational_constant) {
  double tide = 0;
  double tightest_orbit = 0;
  double quickest_fly_by = 0;
  for (const Body& other : bodies) {
    const Vec3 offset = other.position - own.position;
    const Vec3 velocity = other.velocity - own.velocity;
    const double softening2 =
        (own.softening * own.softening + other.softening * other.softening) / 2;
    const double r2 = dot(offset, offset);
    if (&other == &own || other.mass == 0 || r2 + softening2 == 0) continue;
    const auto rate2_at = [&](double distance2) {
      const double softened2 = distance2 + softening2;
      return gravitational_constant * other.mass / softened2 / std::sqrt(softened2);
    };
    const double attraction = gravitational_constant * (own.mass + other.mass);
    const double nearest = pericentre(offset, velocity, std::sqrt(r2), attraction);
    tide += rate2_at(r2);
    tightest_orbit = std::max(tightest_orbit, rate2_at(nearest * nearest));
    quickest_fly_by = std::max(quickest_fly_by, dot(velocity, velocity) / (r2 + softening2));
  }
  return std::max(StepsPerRadian * StepsPerRadian * std::max(tide, tightest_orbit),
                  StepsPerFlyBy * StepsPerFlyBy * quickest_fly_by);
}

}  // namespace

double derive_time_step(const Bodies& bodies, double gravitational_constant) {
  const std::vector<int> sample = sample_bodies(std::ssize(bodies), 1 << 24);
  double rate2 = 0;
#pragma omp parallel for reduction(max : rate2) if (bodies.size() > 256)
  for (const int i : sample)
    rate2 = std::max(rate2, needed_rate2(bodies, bodies[i], gravitational_constant));
  return tidy_step(1 / std::sqrt(rate2));
}

double classic_time_step(const Bodies& bodies, double gravitational_constant) {
  constexpr double Classic = 0.016;
  const Extent extent = extent_of(bodies);
  const double crossing =
      extent.size * std::sqrt(extent.size / (gravitational_constant * extent.total_mass));
  const bool absurd =
      std::isnormal(crossing) && (Classic > 1e3 * crossing || Classic < 1e-6 * crossing);
  return absurd ? tidy_step(crossing / 64) : Classic;
}

}  // namespace nbody
