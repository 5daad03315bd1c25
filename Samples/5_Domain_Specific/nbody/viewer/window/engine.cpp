#include "nbody/viewer/window/engine.hpp"

#include <algorithm>
#include <rungs/error.hpp>

namespace nbody {
namespace {

struct Abandoned {};

}  // namespace

Engine::Engine(const Programme& programme, std::unique_ptr<System> system)
    : programme_(programme), system_(std::move(system)) {}

bool Engine::update(Controls& controls, BodyBuffers& bodies,
                    std::chrono::steady_clock::time_point deadline) {
  if (controls.restart) abandon_ = true;
  if (!wait_for_job(controls, deadline)) return false;
  const bool changed = !controls.restart && hand_over(controls, bodies);
  start_job(controls);
  return changed;
}

bool Engine::wait_for_job(Controls& controls, std::chrono::steady_clock::time_point deadline) {
  try {
    return worker_.done_by(deadline);
  } catch (const Abandoned&) {
    return true;
  } catch (const rungs::Error& error) {
    // Sliders can drive a system out of range. If it cannot even start, the fault is not theirs.
    if (!system_) throw;
    mishap_ = error.what();
    controls.tuning = programme_.flags();
    controls.fp64 = shown_.fp64;
    controls.restart = true;
    return true;
  }
}

bool Engine::hand_over(Controls& controls, BodyBuffers& bodies) {
  const Show& show = system_->show();
  shown_.fp64 = system_->config().fp64;
  if (started_) {
    bodies.load_lights(show);
    if (std::exchange(controls.new_camera, false)) controls.camera = show.camera;
  }
  if (const auto fitted = std::exchange(fitted_, std::nullopt)) {
    controls.camera.centre = fitted->centre;
    controls.camera.radius = fitted->radius;
    controls.camera.zoom = 1;
  }
  // A step that was under way when the user paused is kept back until they go on.
  if (!started_ && (!moved_ || controls.paused)) return false;
  shown_ = {show.name,   show.parameters, show.camera.radius, system_->steps(), show.time,
            shown_.fp64, step_ms_};
  if (!started_ && !controls.drawing) return false;
  bodies.load_positions(system_->solver());
  started_ = moved_ = false;
  return true;
}

void Engine::start_job(Controls& controls) {
  abandon_ = false;
  const Tuning tuning = controls.tuning;
  const bool fp64 = controls.fp64;
  if (std::exchange(controls.restart, false)) {
    worker_.start([this, show = controls.show, tuning, fp64] {
      system_.reset();  // Two at once might not fit.
      system_ = programme_.start(show, tuning, fp64);
      started_ = true;
    });
    return;
  }

  // With nothing to draw, the solver need not wait for the next frame.
  const double unseen_steps = std::clamp(100 / std::max(step_ms_, 1e-3), 1.0, 1e4);
  const std::int64_t steps = controls.paused    ? 0
                             : controls.drawing ? controls.steps_per_frame
                                                : std::llround(unseen_steps);
  worker_.start([this, tuning, fp64, steps, fit = std::exchange(controls.fit, false)] {
    system_->retune(tuning, fp64);
    if (fit) frame_stars(fitted_.emplace(), system_->read_bodies(), system_->show().lights);
    if (steps > 0) advance(steps);
  });
}

void Engine::advance(std::int64_t steps) {
  const double ms = system_->advance(steps, [this](double /*done*/) {
    if (abandon_) throw Abandoned{};
  });
  step_ms_ = ms / steps;
  moved_ = true;
}

}  // namespace nbody
