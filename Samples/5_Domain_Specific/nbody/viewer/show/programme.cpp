#include "nbody/viewer/show/programme.hpp"

#include "nbody/viewer/show/presets.hpp"

namespace nbody {
namespace {

int preset_count() { return static_cast<int>(preset_names().size()); }

Lights own_lights(const Options& options, const Scene& scene) {
  const Bodies& bodies = scene.snapshot.bodies;
  const Model model = options.start.model;
  if (scene.input || (model != Model::Galaxy && model != Model::Collision))
    return lights_by_radius(bodies, scene.snapshot.tipsy);
  return galaxy_lights(bodies, model == Model::Collision ? 2 : 1);
}

Show own_show(const Options& options, const Scene& scene) {
  Show show;
  show.name = scene.input ? scene.input->filename().string()
                          : name_of(options.start.model, model_names()) + " model";
  show.bodies = scene.snapshot.bodies;
  show.time = scene.snapshot.time;
  show.lights = own_lights(options, scene);
  frame_stars(show.camera, show.bodies, show.lights);
  const bool unit_masses = !scene.input && options.start.model < Model::Plummer;
  show.parameters = {scene.stepping.damping, extent_of(show.bodies).most_softening,
                     scene.stepping.dt, unit_masses ? options.start.cluster_scale : 1,
                     unit_masses ? options.start.velocity_scale : 1};
  return show;
}

}  // namespace

Programme::Programme(const Options& options, const Scene& scene)
    : options_(options),
      count_(static_cast<int>(scene.snapshot.bodies.size())),
      config_(scene.config),
      integrator_(scene.stepping.integrator) {
  if (!options.view.preset) own_ = own_show(options, scene);
}

int Programme::size() const { return preset_count() + (own_ ? 1 : 0); }

int Programme::first() const {
  return options_.view.preset ? static_cast<int>(*options_.view.preset) : preset_count();
}

Tuning Programme::flags() const {
  const Settings& settings = options_.settings;
  return {.damping = settings.damping, .softening = settings.softening, .dt = settings.dt};
}

std::unique_ptr<System> Programme::start(int number, const Tuning& tuning, bool fp64) const {
  Show show = make(number, tuning);
  SolverConfig config = config_;
  config.fp64 = fp64;
  if (number < preset_count() || tuning.cluster_scale) config.size.reset();
  return std::make_unique<System>(std::move(show), config, integrator_, tuning);
}

Show Programme::make(int number, const Tuning& tuning) const {
  const bool is_own = own_ && number == preset_count();
  Show show =
      is_own ? *own_ : make_preset(static_cast<Preset>(number), count_, options_.start.seed);

  // Under another G a preset takes the same course, only sooner or later.
  const double pace = is_own ? 1 : std::sqrt(config_.gravitational_constant);
  show.parameters.dt /= pace;
  const Parameters wanted = tuned(show.parameters, tuning);
  const double growth = wanted.cluster_scale / show.parameters.cluster_scale;
  const double haste = wanted.velocity_scale / show.parameters.velocity_scale;
  for (Body& body : show.bodies) {
    body.position = body.position * growth;
    body.velocity = body.velocity * (pace * haste);
  }

  Camera& camera = show.camera;
  camera.centre = camera.centre * growth;
  camera.radius *= growth;
  camera.turn = options_.view.turn.value_or(camera.turn);
  camera.tilt = options_.view.tilt.value_or(camera.tilt);
  camera.zoom_by(options_.view.zoom);
  return show;
}

}  // namespace nbody
