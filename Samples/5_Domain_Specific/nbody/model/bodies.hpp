#pragma once

#include <cmath>
#include <cstdint>
#include <rungs/arithmetic.hpp>
#include <span>
#include <string>
#include <vector>

namespace nbody {

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Vec3&) const = default;
};

RUNGS_HOST_DEVICE inline Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
RUNGS_HOST_DEVICE inline Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
RUNGS_HOST_DEVICE inline Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
RUNGS_HOST_DEVICE inline Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
RUNGS_HOST_DEVICE inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
RUNGS_HOST_DEVICE inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) { return std::hypot(a.x, a.y, a.z); }
inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

inline std::span<double> components(std::span<Vec3> vectors) {
  return {reinterpret_cast<double*>(vectors.data()), 3 * vectors.size()};
}

// In the user's units, whatever they are.
struct Body {
  double mass = 0;
  Vec3 position;
  Vec3 velocity;
  double softening = 0;  // A pair is softened by the mean of its two squares.

  bool operator==(const Body&) const = default;
};

// What is wrong with a body from a file, or null.
const char* fault_of(const Body& body);

using Bodies = std::vector<Body>;

constexpr int MostBodies = 1'000'000'000;

// How large and how heavy a system is.
struct Extent {
  double size = 0;   // The largest coordinate or softening length.
  double speed = 0;  // The largest component of a velocity.
  double total_mass = 0;
  double least_mass = 0;
  double most_mass = 0;
  double least_softening = 0;
  double most_softening = 0;
};

Extent extent_of(const Bodies& bodies);

void set_softening(Bodies& bodies, double softening);

// Of every position and velocity. Changing any one bit changes it.
std::string state_hash(const Bodies& bodies);

}  // namespace nbody
