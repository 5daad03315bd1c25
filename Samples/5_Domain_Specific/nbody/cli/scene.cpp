#include "nbody/cli/scene.hpp"

#include <algorithm>
#include <rungs/input_file.hpp>
#include <rungs/timing.hpp>

#include "nbody/cli/devices.hpp"
#include "nbody/model/time_step.hpp"
#include "nbody/runs/refiner.hpp"
#include "nbody/solver/solver.hpp"

namespace nbody {
namespace {

// A bare name may be that of a bundled file, such as galaxy_20K.bin.
Path find_input(const Path& name) {
  if (name.has_parent_path() || exists(name)) return name;
  // The second is where nbody-mpi and the viewer find nbody's.
  for (const char* folder : {"data", "../Samples/5_Domain_Specific/nbody/data"})
    if (const Path bundled = rungs::program_folder() / folder / name; exists(bundled))
      return bundled.lexically_normal();
  return name;
}

int default_bodies(const Options& options, const SolverConfig& config) {
  if (config.gpus.empty() || options.mode == Mode::Compare) return 4096;
  const bool each_alone = options.mode == Mode::BurnIn && config.team->size() == 1;
  return 1024 *
         (each_alone
              ? std::ranges::max(config.gpus, {}, &rungs::Device::multiprocessors).multiprocessors
              : all_multiprocessors(config));
}

Settings saved_settings(const Scene& scene) {
  return scene.snapshot.record.value_or(RunRecord{}).settings;
}

Settings flags_over_saved(const Settings& flags, const Settings& saved) {
  const auto pick = [&](auto member) { return flags.*member ? flags.*member : saved.*member; };
  return {pick(&Settings::gravitational_constant),
          pick(&Settings::softening),
          pick(&Settings::dt),
          pick(&Settings::damping),
          pick(&Settings::integrator),
          pick(&Settings::kernel),
          pick(&Settings::fp64),
          pick(&Settings::refine)};
}

void load_bodies(const Options& options, Scene& scene) {
  const rungs::Stopwatch watch;
  if (options.input) {
    scene.input = find_input(*options.input);
    scene.snapshot = read_snapshot(*scene.input);
    if (options.bodies)
      scene.notes.emplace_back("-numbodies has no effect: the file gives the bodies");
  } else {
    Start start = options.start;
    start.bodies = options.bodies ? *options.bodies : default_bodies(options, scene.config);
    start.gravitational_constant = options.settings.gravitational_constant.value_or(1);
    require_room(start.bodies, scene.config);
    scene.snapshot.bodies = make_bodies(start);
    scene.snapshot.has_softening = true;
  }
  scene.load_ms = watch.ms();
}

void choose_softening(const Options& options, Scene& scene) {
  const auto saved = scene.snapshot.has_softening ? std::nullopt : saved_settings(scene).softening;
  if (const auto softening = options.settings.softening ? options.settings.softening : saved)
    set_softening(scene.snapshot.bodies, *softening);
  scene.softening_source = options.settings.softening              ? "from -softening"
                           : !options.input                        ? "the model's"
                           : scene.snapshot.has_softening || saved ? "from the file"
                                                                   : "the file has none";
}

void choose_stepping(const Options& options, const Settings& settings, Scene& scene) {
  const bool simulates = options.mode == Mode::Simulation;
  const double constant = scene.config.gravitational_constant;
  Stepping& stepping = scene.stepping;
  stepping.integrator =
      settings.integrator.value_or(simulates ? Integrator::Leapfrog : Integrator::Euler);
  stepping.damping = settings.damping.value_or(1);
  if (settings.dt) {
    stepping.dt = *settings.dt;
    scene.dt_source = options.settings.dt ? "from -dt" : "from the snapshot";
  } else if (!simulates || (!takes_steps(options) && options.compare)) {
    stepping.dt = classic_time_step(scene.snapshot.bodies, constant);
    scene.dt_source = "the default";
  } else if (takes_steps(options)) {
    stepping.dt = scene.config.team->leaders(derive_time_step(scene.snapshot.bodies, constant));
    scene.dt_source = "derived from the initial state";
  }

  const bool keeps_energy =
      simulates && stepping.integrator == Integrator::Leapfrog && stepping.damping == 1;
  if (options.settings.refine.value_or(false) && !keeps_energy)
    rungs::fail("-refine needs a simulation that keeps its energy: leapfrog, with no damping");
  scene.refine = keeps_energy &&
                 settings.refine.value_or(!settings.dt && may_need_refining(scene.snapshot.bodies,
                                                                            constant, stepping.dt));
  // A float cannot tell how far apart two bodies are when they almost touch.
  if (scene.refine && !settings.fp64) scene.config.fp64 = true;
}

// Machines may see different files under one name.
void require_same_bodies(const Bodies& bodies, Team& team) {
  if (team.size() == 1) return;
  const double own = std::stoul(state_hash(bodies).substr(0, 12), nullptr, 16);
  if (team.any(team.leaders(own) != own)) rungs::fail("the ranks did not all load the same bodies");
}

}  // namespace

bool takes_steps(const Options& options) { return options.steps > 0 || options.time > 0.0; }

Scene prepare_scene(const Options& options, const std::shared_ptr<Team>& team) {
  Scene scene;
  SolverConfig& config = scene.config;
  scene.devices = choose_devices(options.devices, *team);
  if (scene.devices[0].is_gpu()) config.gpus = scene.devices;
  config.team = team;
  config.host_memory = options.host_memory;
  config.block_size = options.block_size;
  config.fp64 = options.settings.fp64.value_or(false);
  load_bodies(options, scene);
  require_same_bodies(scene.snapshot.bodies, *team);
  choose_softening(options, scene);

  const Settings settings = flags_over_saved(options.settings, saved_settings(scene));
  config.fp64 = settings.fp64.value_or(false);
  config.kernel = settings.kernel.value_or(Kernel::Pairs);
  config.gravitational_constant = settings.gravitational_constant.value_or(1);
  // The size that the run began with, unless the system has since left the range that it allows.
  const double size = extent_of(scene.snapshot.bodies).size;
  const double saved_size = scene.snapshot.record.value_or(RunRecord{}).size.value_or(size);
  config.size = size <= saved_size * 0x1p16 && saved_size <= size * 0x1p16 ? saved_size : size;
  choose_stepping(options, settings, scene);
  return scene;
}

RunRecord starting_record(const Options& options, const Scene& scene) {
  RunRecord record = scene.snapshot.record.value_or(RunRecord{});
  const std::optional<double> old_dt = record.settings.dt;
  record.bodies = std::ssize(scene.snapshot.bodies);
  record.time = scene.snapshot.time;
  Settings& settings = record.settings = flags_over_saved(options.settings, record.settings);
  if (takes_steps(options)) {
    const SolverConfig& config = scene.config;
    settings = {config.gravitational_constant,
                settings.softening,
                scene.stepping.dt,
                scene.stepping.damping,
                scene.stepping.integrator,
                config.kernel,
                config.fp64,
                scene.refine};
    record.size = config.size;
  }
  if (settings.dt != old_dt) record.epoch = record.time - record.steps * settings.dt.value_or(0);
  // Every other format holds each body's own.
  if (!scene.snapshot.tipsy || !scene.snapshot.tipsy->long_ids) settings.softening.reset();
  return record;
}

}  // namespace nbody
