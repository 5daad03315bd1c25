#include "nbody/runs/refiner.hpp"

#include <algorithm>
#include <ranges>
#include <rungs/timing.hpp>

namespace nbody {

bool may_need_refining(const Bodies& bodies, double gravitational_constant, double dt) {
  const Extent extent = extent_of(bodies);
  const double falling_speed = std::sqrt(gravitational_constant * extent.total_mass / extent.size);
  return 4 * extent.least_softening < dt * std::max(extent.speed, falling_speed);
}

Refiner::Refiner(Solver& solver, Bodies bodies, const SolverConfig& config)
    : solver_(solver),
      team_(*config.team),
      fp64_(config.fp64),
      bodies_(std::move(bodies)),
      sums_(solver.diagnostics()) {}

double Refiner::advance(const Stepping& stepping, std::int64_t steps) {
  const rungs::Stopwatch watch;
  for (; steps > 0; --steps) step(stepping, 0);
  return watch.ms();
}

void Refiner::step(const Stepping& stepping, int depth) {
  constexpr int MostHalvings = 24;
  solver_.read_state(bodies_);
  solver_.advance(stepping, 1);
  const Diagnostics after = solver_.diagnostics();
  if (depth == MostHalvings || !team_.any(!kept_energy(after))) {
    sums_ = after;
    return;
  }
  ++halvings_;
  solver_.write_state(bodies_);
  for (int half = 0; half < 2; ++half)
    step({stepping.integrator, stepping.dt / 2, stepping.damping}, depth + 1);
}

bool Refiner::kept_energy(const Diagnostics& after) {
  const double change = std::abs(after.energy() - sums_.energy());
  const double allowed = (fp64_ ? 1e-8 : 2e-7) * (sums_.kinetic - sums_.potential);
  if (change <= allowed) return true;

  // Rounding a position does work against the force on it, and no smaller step cures that.
  const std::vector<Vec3> accelerations = solver_.accelerations();
  double work2 = 0;
  for (const auto& [body, acceleration] : std::views::zip(bodies_, accelerations))
    work2 += std::pow(body.mass * length(acceleration) * length(body.position) / allowed, 2);
  return change <= allowed * (1 + (fp64_ ? 0x1p-52 : 0x1p-23) * std::sqrt(work2));
}

}  // namespace nbody
