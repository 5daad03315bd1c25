#include "nbody/forces/reference.hpp"

#include <algorithm>

namespace nbody {
namespace {

// Each body is read once for this many sums, which the compiler puts side by side in vectors.
constexpr std::size_t Batch = 16;
// Sums are made in blocks, so that their rounding stays far under the limit for double precision.
constexpr std::size_t Block = 512;

#ifdef __x86_64__
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void add_pulls(const Body* own, const Body* others, std::size_t count, Vec3* totals) {
  double x[Batch], y[Batch], z[Batch], softening2[Batch];
  double ax[Batch] = {}, ay[Batch] = {}, az[Batch] = {};
  for (std::size_t k = 0; k < Batch; ++k) {
    x[k] = own[k].position.x, y[k] = own[k].position.y, z[k] = own[k].position.z;
    softening2[k] = own[k].softening * own[k].softening;
  }
  for (std::size_t j = 0; j < count; ++j)
#pragma omp simd
    for (std::size_t k = 0; k < Batch; ++k) {
      const Body& other = others[j];
      const double dx = other.position.x - x[k];
      const double dy = other.position.y - y[k];
      const double dz = other.position.z - z[k];
      const double r2 =
          dx * dx + dy * dy + dz * dz + (softening2[k] + other.softening * other.softening) / 2;
      const double inverse = 1 / std::sqrt(r2 == 0 ? 1 : r2);  // At 0, so is the offset.
      const double strength = other.mass * inverse * inverse;
      ax[k] += dx * inverse * strength;
      ay[k] += dy * inverse * strength;
      az[k] += dz * inverse * strength;
    }
  for (std::size_t k = 0; k < Batch; ++k)
    totals[k].x += ax[k], totals[k].y += ay[k], totals[k].z += az[k];
}

}  // namespace

void reference_accelerations(const Bodies& bodies, std::span<const int> chosen,
                             std::span<Vec3> accelerations) {
#pragma omp parallel for schedule(dynamic) if (bodies.size() > 256)
  for (std::size_t first = 0; first < chosen.size(); first += Batch) {
    const std::size_t count = std::min(Batch, chosen.size() - first);
    Body own[Batch];
    Vec3 totals[Batch];
    for (std::size_t k = 0; k < count; ++k) own[k] = bodies[chosen[first + k]];
    for (std::size_t j = 0; j < bodies.size(); j += Block)
      add_pulls(own, &bodies[j], std::min(Block, bodies.size() - j), totals);
    std::copy_n(totals, count, &accelerations[first]);
  }
}

}  // namespace nbody
