#include "nbody/runs/simulation.hpp"

#include <rungs/fail.hpp>
#include <rungs/progress.hpp>

#include "nbody/runs/pacer.hpp"
#include "nbody/runs/refiner.hpp"

namespace nbody {
namespace {

Moment measure(Solver& solver, const RunRecord& record) {
  const Moment moment{record.steps, record.time, solver.diagnostics()};
  if (!std::isfinite(moment.sums.energy()))
    rungs::fail("the energy is no longer finite at step {}.\nTry a smaller -dt or more -softening.",
                record.steps);
  return moment;
}

bool is_due(std::int64_t step, std::int64_t every) { return every > 0 && step % every == 0; }

std::int64_t steps_until_due(std::int64_t step, std::int64_t every) {
  return every > 0 ? every - step % every : std::numeric_limits<std::int64_t>::max();
}

}  // namespace

Span span_of_time(double time, double dt) {
  const double steps = time / dt;
  if (!(steps <= 1e15))
    rungs::fail("a time of {} takes {:.3g} steps of {}, and the limit is 1e15", time, steps, dt);
  // 0.3 / 0.1 is three steps, whatever its last digit says.
  if (std::abs(steps - std::round(steps)) <= 1e-12 * steps) return {std::llround(steps)};
  return {static_cast<std::int64_t>(steps), time - std::floor(steps) * dt};
}

Simulation simulate(Solver& solver, const SolverConfig& config, Recorder& recorder,
                    const SimulationPlan& plan) {
  Team& team = *config.team;
  const Outputs& outputs = recorder.outputs();
  const Stepping& stepping = plan.stepping;
  RunRecord record = plan.record;
  const std::int64_t whole_end = record.steps + plan.span.steps;
  const std::int64_t end = record.steps + plan.span.all_steps();

  Simulation result;
  result.initial = result.final = measure(solver, record);
  recorder.log(result.initial);
  const rungs::Stopwatch clock;
  if (record.steps == 0 && end > 0 && outputs.snapshot_every > 0)
    recorder.add_to_series(solver, record);

  rungs::Progress progress("Simulation");
  const auto show = [&](double within_step) {
    if (team.leads())
      progress.show((record.steps - plan.record.steps + within_step) / plan.span.all_steps());
  };
  const Watch watch(solver, show);
  std::optional<Refiner> refiner;
  if (plan.refine) refiner.emplace(solver, recorder.bodies(), config);
  Pacer pacer = refiner ? Pacer(*refiner, team) : Pacer(solver, team);
  while (record.steps < end && !team.any(plan.must_stop())) {
    if (record.steps < whole_end) {
      record.steps += pacer.advance(
          stepping,
          std::min({whole_end - record.steps, steps_until_due(record.steps, outputs.log_every),
                    steps_until_due(record.steps, outputs.snapshot_every)}));
    } else {
      record.steps += pacer.advance({stepping.integrator, plan.span.last_dt, stepping.damping}, 1);
      record.epoch -= stepping.dt - plan.span.last_dt;
    }
    record.time = record.epoch + record.steps * stepping.dt;
    if (is_due(record.steps, outputs.log_every))
      recorder.log(result.final = measure(solver, record));
    if (is_due(record.steps, outputs.snapshot_every)) recorder.add_to_series(solver, record);
    recorder.rethrow_if_failed();
    show(0);
  }
  result.ms = clock.ms();
  result.halvings = refiner ? refiner->halvings() : 0;

  // With no step taken, a file is converted as it was read, not as the solver rounded it.
  if (record.steps > plan.record.steps) solver.read_state(recorder.bodies());
  if (result.final.step != record.steps) recorder.log(result.final = measure(solver, record));
  recorder.finish(record);
  return result;
}

}  // namespace nbody
