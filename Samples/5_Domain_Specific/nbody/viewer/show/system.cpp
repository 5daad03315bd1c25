#include "nbody/viewer/show/system.hpp"

namespace nbody {

System::System(Show show, SolverConfig config, Integrator integrator, const Tuning& tuning)
    : show_(std::move(show)), config_(std::move(config)), integrator_(integrator), tuning_(tuning) {
  build_solver();
}

void System::build_solver() {
  if (tuning_.softening) set_softening(show_.bodies, *tuning_.softening);
  solver_.reset();  // Two at once might not fit.
  solver_ = make_solver(show_.bodies, config_);
  pacer_ = std::make_unique<Pacer>(*solver_, *config_.team);
}

void System::retune(const Tuning& tuning, bool fp64) {
  const bool rebuild = tuning.softening != tuning_.softening || fp64 != config_.fp64;
  tuning_ = tuning;
  config_.fp64 = fp64;
  if (!rebuild) return;
  read_bodies();
  build_solver();
}

double System::advance(std::int64_t steps, const std::function<void(double)>& on_progress) {
  const Stepping stepping{integrator_, parameters().dt, parameters().damping};
  std::int64_t done = 0;
  const Watch watch(*solver_, [&](double within_step) { on_progress(done + within_step); });
  while (done < steps) {
    done += pacer_->advance(stepping, steps - done);
    on_progress(done);
  }
  steps_ += steps;
  show_.time += steps * stepping.dt;
  return pacer_->take_ms();
}

const Bodies& System::read_bodies() {
  solver_->read_state(show_.bodies);
  return show_.bodies;
}

}  // namespace nbody
