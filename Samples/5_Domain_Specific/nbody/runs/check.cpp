#include "nbody/runs/check.hpp"

#include <algorithm>
#include <ranges>
#include <rungs/checks.hpp>

#include "nbody/forces/reference.hpp"
#include "nbody/model/sampling.hpp"

namespace nbody {
namespace {

// In long double, as the square of a double may not fit one.
class RelativeError {
 public:
  void add(Vec3 found, Vec3 expected, Vec3 scale) {
    difference_ += square(found - expected);
    scale_ += square(scale);
  }
  double value() const {
    return difference_ == 0 ? 0 : static_cast<double>(std::sqrt(difference_ / scale_));
  }

 private:
  static long double square(Vec3 v) {
    return 1.0L * v.x * v.x + 1.0L * v.y * v.y + 1.0L * v.z * v.z;
  }

  long double difference_ = 0;
  long double scale_ = 0;
};

struct Expected {
  std::vector<int> bodies;
  std::vector<Vec3> accelerations;
};

Expected expect(const Bodies& bodies, const SolverConfig& config, std::int64_t interactions) {
  Expected expected{sample_bodies(std::ssize(bodies), interactions), {}};
  expected.accelerations.resize(expected.bodies.size());
  const Range own = config.team->share().of(std::ssize(expected.bodies));
  reference_accelerations(bodies, std::span(expected.bodies).subspan(own.begin, own.size()),
                          std::span(expected.accelerations).subspan(own.begin));
  for (Vec3& acceleration : expected.accelerations)
    acceleration = acceleration * config.gravitational_constant;
  config.team->sum(components(expected.accelerations));
  return expected;
}

Check check_against(const Expected& expected, Solver& solver, bool fp64, double slack) {
  const std::vector<Vec3> found = solver.accelerations();
  if (const auto bad = std::ranges::find_if_not(found, is_finite); bad != found.end())
    rungs::fail("check failed: the acceleration of body {} is not finite", bad - found.begin() + 1);
  RelativeError error;
  for (const auto& [body, acceleration] : std::views::zip(expected.bodies, expected.accelerations))
    error.add(found[body], acceleration, acceleration);
  const Check check{error.value(), slack * error_limit(std::ssize(found), fp64),
                    std::ssize(expected.bodies)};
  rungs::require_within("the relative force error", check.error, check.limit);
  return check;
}

Check check_step_against(const Expected& expected, const Bodies& before, const Bodies& after,
                         const Stepping& stepping, double limit) {
  RelativeError velocities;
  RelativeError positions;
  for (const auto& [body, acceleration] :
       std::views::zip(expected.bodies, expected.accelerations)) {
    const Body& from = before[body];
    const Body& to = after[body];
    const Vec3 kick = acceleration * stepping.dt;
    const Vec3 velocity = (from.velocity + kick) * stepping.damping;
    // Against the terms' sizes, as a sum may cancel.
    const double speed = (length(from.velocity) + length(kick)) * stepping.damping;
    velocities.add(to.velocity, velocity, {speed});
    positions.add(to.position, from.position + velocity * stepping.dt,
                  {length(from.position) + speed * stepping.dt});
  }
  rungs::require_within("the relative velocity error after a step", velocities.value(), limit);
  rungs::require_within("the relative position error after a step", positions.value(), limit);
  return {std::max(velocities.value(), positions.value()), limit, std::ssize(expected.bodies)};
}

}  // namespace

double error_limit(std::int64_t bodies, bool fp64) {
  return (fp64 ? 1e-13 : 2e-6) * std::max(1.0, std::sqrt(bodies * 0x1p-20));
}

Check check_forces(Solver& solver, Bodies& bodies, const SolverConfig& config,
                   std::int64_t interactions, double slack) {
  solver.read_state(bodies);
  return check_against(expect(bodies, config, interactions), solver, config.fp64, slack);
}

Comparison compare(Solver& solver, Bodies& bodies, const SolverConfig& config,
                   const Stepping& stepping) {
  solver.read_state(bodies);
  const Expected expected = expect(bodies, config, FullCheck);
  const Check forces = check_against(expected, solver, config.fp64, 1);

  Bodies moved = bodies;
  solver.advance({Integrator::Euler, stepping.dt, stepping.damping}, 1);
  solver.read_state(moved);
  solver.write_state(bodies);
  return {forces, check_step_against(expected, bodies, moved, stepping, forces.limit)};
}

Check check_step(const Bodies& before, const Bodies& after, const Stepping& stepping,
                 double limit) {
  return check_step_against(expect(before, {}, QuickCheck), before, after, stepping, limit);
}

}  // namespace nbody
