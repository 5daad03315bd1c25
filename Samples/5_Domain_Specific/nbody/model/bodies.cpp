#include "nbody/model/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "nbody/model/hash.hpp"

namespace nbody {
namespace {

double largest_component(Vec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

}  // namespace

const char* fault_of(const Body& body) {
  if (!std::isfinite(body.mass)) return "the mass is not finite";
  if (!is_finite(body.position)) return "the position is not finite";
  if (!is_finite(body.velocity)) return "the velocity is not finite";
  if (!std::isfinite(body.softening)) return "the softening is not finite";
  if (body.mass < 0) return "the mass is negative";
  if (body.softening < 0) return "the softening is negative";
  return nullptr;
}

Extent extent_of(const Bodies& bodies) {
  Extent extent{.least_mass = INFINITY, .least_softening = INFINITY};
  for (const Body& body : bodies) {
    extent.size = std::max({extent.size, largest_component(body.position), body.softening});
    extent.speed = std::max(extent.speed, largest_component(body.velocity));
    extent.total_mass += body.mass;
    extent.least_mass = std::min(extent.least_mass, body.mass);
    extent.most_mass = std::max(extent.most_mass, body.mass);
    extent.least_softening = std::min(extent.least_softening, body.softening);
    extent.most_softening = std::max(extent.most_softening, body.softening);
  }
  return extent;
}

void set_softening(Bodies& bodies, double softening) {
  for (Body& body : bodies) body.softening = softening;
}

std::string state_hash(const Bodies& bodies) {
  Hash hash;
  for (const Body& body : bodies)
    for (const Vec3& v : {body.position, body.velocity})
      for (const double value : {v.x, v.y, v.z}) hash.add(std::bit_cast<std::uint64_t>(value));
  return fmt::format("{:016x}", hash.value());
}

}  // namespace nbody
