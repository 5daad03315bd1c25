#include "nbody/cli/run.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <ranges>
#include <rungs/fail.hpp>
#include <rungs/interrupt.hpp>

#include "nbody/cli/report.hpp"
#include "nbody/runs/benchmark.hpp"
#include "nbody/runs/pacer.hpp"

namespace nbody {
namespace {

using rungs::Report;

std::optional<std::string> too_slow(double rate, const Options& options) {
  if (!options.min_rate || rate >= *options.min_rate) return std::nullopt;
  return fmt::format("{:.3f} billion interactions per second is under -min-rate={}", rate,
                     *options.min_rate);
}

std::unique_ptr<Solver> start_solver(const Options& options, Scene& scene, Report& report) {
  auto solver = make_solver(scene.snapshot.bodies, scene.config);
  if (!options.compare) return solver;
  const rungs::Stopwatch watch;
  report_comparison(report, scene,
                    compare(*solver, scene.snapshot.bodies, scene.config, scene.stepping));
  report["time_ms"] = watch.ms();
  return solver;
}

void run_benchmark(const Options& options, Scene& scene, Report& report) {
  Bodies& bodies = scene.snapshot.bodies;
  const auto solver = start_solver(options, scene, report);
  const double ms = time_steps(*solver, *scene.config.team, scene.stepping, options.iterations);
  // Checked first: a rate must not be printed for wrong answers.
  const Check forces = check_forces(*solver, bodies, scene.config, QuickCheck);
  report_forces(report, scene, forces);
  report_state(report, bodies);
  report_rate(report, scene, options.iterations, ms);
  if (const auto fault = too_slow(
          billion_interactions_per_second(std::ssize(bodies), options.iterations, ms), options))
    throw rungs::Error(*fault);
}

void run_burn_in(const Options& options, Scene& scene, Report& report) {
  const rungs::Interrupt interrupt;
  if (options.compare) start_solver(options, scene, report);
  const rungs::Stopwatch watch;
  std::vector<Burn> burns =
      burn_each(scene.snapshot.bodies, scene.config,
                {scene.stepping, options.iterations, options.burn_seconds.value_or(0),
                 [&] { return interrupt.requested(); }});
  report["time_ms"] = watch.ms();

  std::vector<std::string> faults;
  for (auto [burn, device] : std::views::zip(burns, scene.devices)) {
    std::optional<std::string>& fault = burn.fault;
    if (!fault && burn.rounds > 0) fault = too_slow(burn.rate.median, options);
    if (fault) faults.push_back(fmt::format("{}: {}", full_name(device), *fault));
  }
  if (scene.config.team->any(interrupt.requested()))
    faults.push_back(fmt::format("interrupted after {:.1f} s", watch.seconds()));
  report_burns(report, scene, burns);
  if (!faults.empty()) rungs::fail("{}", fmt::join(faults, "\n"));
}

// The potential takes N^2 / 2 pairs, which must not hold up the conversion of a large file.
bool only_converts(const Options& options, const Scene& scene) {
  const std::size_t most_bodies = scene.config.gpus.empty() ? 200'000 : 2'000'000;
  return !takes_steps(options) && options.outputs.state && !options.outputs.log &&
         !options.compare && scene.snapshot.bodies.size() > most_bodies;
}

Outputs outputs_for(const Options& options, const Scene& scene, const Span& span) {
  Outputs outputs = options.outputs;
  if (scene.input) outputs.inputs = {*scene.input};
  if (outputs.log && outputs.log_every == 0)
    outputs.log_every = outputs.snapshot_every > 0 ? outputs.snapshot_every
                                                   : std::max<std::int64_t>(1, span.steps / 100);
  return outputs;
}

void run_simulation(const Options& options, Scene& scene, Report& report) {
  Team& team = *scene.config.team;
  const Span span = options.time > 0.0 ? span_of_time(options.time.value_or(0), scene.stepping.dt)
                                       : Span{options.steps.value_or(0)};
  const RunRecord record = starting_record(options, scene);
  scene.snapshot.record = record;
  Recorder recorder(outputs_for(options, scene, span), scene.snapshot, team.leads());
  if (only_converts(options, scene)) {
    const rungs::Stopwatch watch;
    recorder.finish(record);
    report["time_ms"] = watch.ms();
    report.note("the energies of so many bodies are slow to add up: run without -output for them");
    return report_files(report, recorder);
  }

  // A report of no steps has nothing to save, so Ctrl-C may simply end it.
  std::optional<rungs::Interrupt> interrupt;
  if (takes_steps(options)) interrupt.emplace();
  const auto solver = start_solver(options, scene, report);
  if (takes_steps(options) && !options.compare) {
    // Enough to catch a faulty device, without refusing a system whose pulls happen to cancel.
    constexpr double Slack = 100;
    report_forces(report, scene,
                  check_forces(*solver, scene.snapshot.bodies, scene.config, QuickCheck, Slack));
  }
  const Simulation simulation = simulate(*solver, scene.config, recorder,
                                         {scene.stepping, span, scene.refine, record,
                                          [&] { return interrupt && interrupt->requested(); }});
  report_simulation(report, scene, simulation);
  report_state(report, scene.snapshot.bodies);
  report_files(report, recorder);
  if (simulation.steps() < span.all_steps())
    rungs::fail(
        "interrupted after {} of {} steps{}", simulation.steps(), span.all_steps(),
        options.outputs.state ? ".\nGo on with -input=" + options.outputs.state->string() : "");
  // A step that the user chose is the user's to judge. One that this program chose must be right.
  constexpr double WorstEnergyError = 0.01;
  const double error = energy_error(simulation.initial.sums, simulation.final.sums);
  if (scene.refine && !(error <= WorstEnergyError))
    rungs::fail(
        "check failed: the energy changed by {:.3g}%, as bodies all but collided.\nAdd some "
        "-softening.",
        100 * error);
}

}  // namespace

void run(const Options& options, const std::shared_ptr<Team>& team, Report& report) {
  Scene scene = prepare_scene(options, team);
  report_scene(report, scene, options.mode);
  if (options.mode == Mode::Benchmark) run_benchmark(options, scene, report);
  if (options.mode == Mode::BurnIn) run_burn_in(options, scene, report);
  if (options.mode == Mode::Simulation) run_simulation(options, scene, report);
  if (options.mode == Mode::Compare) {
    start_solver(options, scene, report);
    report_state(report, scene.snapshot.bodies);
  }
  if (options.compare) report.line("  OK");
}

}  // namespace nbody
