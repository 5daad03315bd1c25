#include "miniNbody/ladder.hpp"

#include <rungs/fail.hpp>
#include <rungs/timing.hpp>

#include "nbody/model/random.hpp"
#include "nbody/runs/check.hpp"
#include "nbody/runs/pacer.hpp"

#if RUNGS_HAVE_CUDA
#define ON_GPU(make) make
#else
#define ON_GPU(make) nullptr
#endif

namespace mini {
namespace {

constexpr int TimedSteps = 9;

nbody::Bodies bodies_in_cube(int count) {
  nbody::Bodies bodies(count);
  for (int i = 0; i < count; ++i) {
    nbody::Random random(1, i);
    const auto next = [&] {
      return std::round(random.uniform(-1, 1) * 0x1p24) * 0x1p-24;
    };  // A float.
    bodies[i] = {
        1, {next(), next(), next()}, {next(), next(), next()}, std::sqrt(double{Softening2})};
  }
  return bodies;
}

}  // namespace

std::vector<Variant> ladder() {
  return {{"orig", "a thread for each body", ON_GPU(make_orig)},
          {"soa", "an array for each quantity", ON_GPU(make_soa)},
          {"ftz", "denormals flushed to zero", ON_GPU(make_ftz)},
          {"block", "tiles in shared memory", ON_GPU(make_block)},
          {"unroll", "the inner loop unrolled", ON_GPU(make_unroll)},
          {"registers", "several bodies a thread", ON_GPU(make_registers), false},
          {"pairs", "each pair once", make_pairs, false}};
}

Measurement measure(const Variant& variant, int bodies, const rungs::Device& device) {
  const nbody::Bodies start = bodies_in_cube(bodies);
  nbody::Bodies first = start;
  nbody::Bodies last = start;
  const auto rung = variant.make(start, device);
  rung->take_steps(1);
  rung->read(first);
  const rungs::Stopwatch watch;
  rung->take_steps(TimedSteps);
  const double ms = watch.ms();
  rung->read(last);

  for (int i = 0; i < bodies; ++i)
    if (const char* fault = fault_of(last[i]))
      rungs::fail("check failed: body {}: {}", i + 1, fault);
  // The rounding of N additions in a row grows as the root of N. Only the first step can show the
  // forces: after it the bodies fly apart so fast that a kick hardly changes a velocity.
  const double limit = 2e-6 + 2e-7 * std::sqrt(bodies);
  const nbody::Check check = nbody::check_step(start, first, {nbody::Integrator::Euler, Dt}, limit);
  return {ms, nbody::billion_interactions_per_second(bodies, TimedSteps, ms), check.error};
}

}  // namespace mini
