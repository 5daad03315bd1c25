#include "nbody/runs/benchmark.hpp"

#include <rungs/progress.hpp>

#include "nbody/runs/pacer.hpp"

namespace nbody {

double time_steps(Solver& solver, Team& team, const Stepping& stepping, std::int64_t steps) {
  rungs::Progress progress("Benchmark");
  std::int64_t done = 0;
  const auto show = [&](double within_step) {
    if (team.leads()) progress.show((done + within_step) / (steps + 1));
  };
  const Watch watch(solver, show);
  Pacer pacer(solver, team);
  done = pacer.advance(stepping, 1);
  pacer.take_ms();
  while (done <= steps) {
    show(0);
    done += pacer.advance(stepping, steps + 1 - done);
  }
  return pacer.take_ms();
}

}  // namespace nbody
