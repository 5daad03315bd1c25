#include "nbody/cli/report.hpp"

#include <nlohmann/json.hpp>
#include <ranges>

#include "nbody/runs/pacer.hpp"

namespace nbody {
namespace {

using rungs::Report;
using Json = Report::Json;

Json to_json(const Moment& moment) {
  const Diagnostics& sums = moment.sums;
  const auto list = [](Vec3 v) { return Json{v.x, v.y, v.z}; };
  return {{"step", moment.step},
          {"time", moment.time},
          {"mass", sums.mass},
          {"kinetic", sums.kinetic},
          {"potential", sums.potential},
          {"energy", sums.energy()},
          {"virial_ratio", sums.virial_ratio()},
          {"momentum", list(sums.momentum)},
          {"angular_momentum", list(sums.angular_momentum)}};
}

void report_devices(Report& report, const Scene& scene, Mode mode) {
  const SolverConfig& config = scene.config;
  const bool on_host = mode == Mode::BurnIn ? config.gpus.empty() || config.host_memory
                                            : keeps_state_on_host(config);
  report.device(scene.devices[0]);
  report.line("> Simulation data stored in {} memory", on_host ? "system" : "video");
  report.line("> {} precision floating point simulation", config.fp64 ? "Double" : "Single");
  report.line("> {} Devices used for simulation", scene.devices.size() * config.team->size());
  for (const rungs::Device& device : scene.devices) {
    if (device.is_gpu())
      report.line("> Compute {}.{} CUDA device: [{}]", device.major, device.minor, device.name);
    report["devices"].push_back(Report::describe(device));
  }
  if (config.gpus.empty()) report.line("> Simulation with CPU");
  if (config.team->size() > 1) report.line("> {} MPI ranks", config.team->size());
  report["ranks"] = config.team->size();
  report["host_memory"] = on_host;
  report["precision"] = name_of(config.fp64, precision_names());
  report["kernel"] = name_of(config.kernel, kernel_names());
}

}  // namespace

std::string full_name(const rungs::Device& device) {
  return device.is_gpu() ? fmt::format("GPU {} ({}, {})", device.index, device.name, device.uuid)
                         : "the CPU";
}

void report_scene(Report& report, const Scene& scene, Mode mode) {
  for (const std::string& note : scene.notes) report.note(note);
  report_devices(report, scene, mode);
  const Snapshot& snapshot = scene.snapshot;
  report["bodies"] = snapshot.bodies.size();
  if (scene.input) {
    report.line("> Read {} bodies from {}{}", snapshot.bodies.size(), scene.input->string(),
                snapshot.record && snapshot.record->steps > 0
                    ? fmt::format(", saved at step {} with its settings", snapshot.record->steps)
                    : "");
    report["input"] = scene.input->string();
    report["load_ms"] = scene.load_ms;
  }

  const Extent extent = extent_of(snapshot.bodies);
  const bool uniform = extent.least_softening == extent.most_softening;
  report.line("> Softening {:g}{} ({}), G = {}", extent.least_softening,
              uniform ? "" : fmt::format(" to {:g}", extent.most_softening), scene.softening_source,
              scene.config.gravitational_constant);
  report["softening"] =
      uniform ? Json(extent.least_softening) : Json{extent.least_softening, extent.most_softening};
  report["G"] = scene.config.gravitational_constant;

  const Stepping& stepping = scene.stepping;
  if (stepping.dt == 0) return;
  const std::string integrator = name_of(stepping.integrator, integrator_names());
  report.line("> Time step {} ({}), {}, damping {}", stepping.dt, scene.dt_source, integrator,
              stepping.damping);
  if (scene.refine)
    report.line("> Steps are halved where close encounters would change the energy");
  report["refine"] = scene.refine;
  report["dt"] = stepping.dt;
  report["integrator"] = integrator;
  report["damping"] = stepping.damping;
}

void report_rate(Report& report, const Scene& scene, std::int64_t steps, double ms) {
  const std::int64_t bodies = std::ssize(scene.snapshot.bodies);
  const bool fp64 = scene.config.fp64;
  const int flops = fp64 ? 30 : 20;
  const double rate = billion_interactions_per_second(bodies, steps, ms);
  report.line("{} bodies, total time for {} iterations: {:.3f} ms", bodies, steps, ms);
  report.line("= {:.3f} billion interactions per second", rate);
  report.line("= {:.3f} {}-precision GFLOP/s at {} flops per interaction", rate * flops,
              name_of(fp64, precision_names()), flops);
  if (scene.config.kernel == Kernel::Pairs)
    report.line(
        "  (These count N x N a step. One evaluation serves both bodies of a pair: {:.3f} billion "
        "pairs a second.)",
        rate * (bodies - 1) / (2 * bodies));
  report["iterations"] = steps;
  report["time_ms"] = ms;
  report["billion_interactions_per_second"] = rate;
}

void report_forces(Report& report, const Scene& scene, const Check& forces) {
  const bool all = forces.bodies == std::ssize(scene.snapshot.bodies);
  report.line("Force error {:.2e} (limit {:.2g}) over {} {} bodies", forces.error, forces.limit,
              all ? "all" : "a sample of", forces.bodies);
  if (report["force_error"] > forces.error) return;  // The worse of a run's checks stands.
  report["force_error"] = forces.error;
  report["bodies_checked"] = forces.bodies;
}

void report_comparison(Report& report, const Scene& scene, const Comparison& comparison) {
  report_forces(report, scene, comparison.forces);
  report.line("Error after one step {:.2e}", comparison.step.error);
  report["step_error"] = comparison.step.error;
}

void report_state(Report& report, const Bodies& bodies) {
  const std::string hash = state_hash(bodies);
  report.line("State hash {}", hash);
  report["state_hash"] = hash;
}

void report_burns(Report& report, const Scene& scene, const std::vector<Burn>& burns) {
  double total_rate = 0;
  double worst_error = 0;
  report["devices"] = Json::array();
  for (const auto& [burn, device] : std::views::zip(burns, scene.devices)) {
    report.line(
        "{}: {}, {} rounds\n  billion interactions per second: lowest {:.1f}, median {:.1f}, "
        "highest {:.1f}",
        full_name(device), burn.fault ? "FAILED" : "no fault", burn.rounds, burn.rate.lowest,
        burn.rate.median, burn.rate.highest);
    Json json = Report::describe(device);
    json.update({{"passed", !burn.fault},
                 {"rounds", burn.rounds},
                 {"lowest_rate", burn.rate.lowest},
                 {"median_rate", burn.rate.median},
                 {"highest_rate", burn.rate.highest},
                 {"state_hash", burn.state_hash}});
    if (burn.fault) json["error"] = *burn.fault;
    report["devices"].push_back(json);
    total_rate += burn.rate.median;
    worst_error = std::max(worst_error, burn.forces.error);
  }
  if (burns[0].rounds == 0) return;
  report["billion_interactions_per_second"] = total_rate;
  report["force_error"] = worst_error;
  report["state_hash"] = burns[0].state_hash;
}

void report_simulation(Report& report, const Scene& scene, const Simulation& simulation) {
  const auto row = [&](const char* name, auto value_of) {
    report.line("{:<18}{:>19.10g}{:>19.10g}", name, value_of(simulation.initial),
                value_of(simulation.final));
  };
  report.line("{:<18}{:>19}{:>19}", "", "initial", "final");
  row("time", [](const Moment& m) { return m.time; });
  row("mass", [](const Moment& m) { return m.sums.mass; });
  row("kinetic energy", [](const Moment& m) { return m.sums.kinetic; });
  row("potential energy", [](const Moment& m) { return m.sums.potential; });
  row("energy", [](const Moment& m) { return m.sums.energy(); });
  row("virial ratio", [](const Moment& m) { return m.sums.virial_ratio(); });
  row("momentum", [](const Moment& m) { return length(m.sums.momentum); });
  row("angular momentum", [](const Moment& m) { return length(m.sums.angular_momentum); });

  const double error = energy_error(simulation.initial.sums, simulation.final.sums);
  const double rate = billion_interactions_per_second(std::ssize(scene.snapshot.bodies),
                                                      simulation.steps(), simulation.ms);
  report.line("Relative energy error {:.3g}", error);
  report.line("{} steps in {:.3f} s = {:.3f} billion interactions per second", simulation.steps(),
              simulation.ms / 1e3, rate);
  if (scene.refine) report.line("{} halvings", simulation.halvings);
  if (error > 1e-3 && scene.stepping.damping == 1 && !scene.refine)
    report.note(
        fmt::format("the energy changed by {:.3g}%: the step is too long.\nTry a "
                    "smaller -dt or more -softening.",
                    100 * error));
  report["steps"] = simulation.steps();
  report["initial"] = to_json(simulation.initial);
  report["final"] = to_json(simulation.final);
  report["energy_error"] = error;
  report["time_ms"] = simulation.ms;
  report["billion_interactions_per_second"] = rate;
}

void report_files(Report& report, const Recorder& recorder) {
  const Outputs& outputs = recorder.outputs();
  if (outputs.state) {
    report.line("Saved {}{}", outputs.state->string(),
                recorder.snapshots() > 0
                    ? fmt::format(", and {} snapshots beside it", recorder.snapshots())
                    : "");
    report["output"] = outputs.state->string();
    report["snapshots"] = recorder.snapshots();
  }
  if (outputs.log) {
    report.line("Saved {}", outputs.log->string());
    report["log"] = outputs.log->string();
  }
}

}  // namespace nbody
