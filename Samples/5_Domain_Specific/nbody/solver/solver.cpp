#include "nbody/solver/solver.hpp"

#include <algorithm>
#include <rungs/fail.hpp>
#include <rungs/host_memory.hpp>

#include "nbody/solver/backend.hpp"
#include "nbody/solver/units.hpp"

namespace nbody {
namespace {

template <class T>
class SolverOf final : public Solver {
 public:
  SolverOf(const Bodies& bodies, const SolverConfig& config)
      : units_(choose_units(bodies, config)), team_(config.team) {
    std::vector<T> half_softening2(bodies.size());
    std::ranges::transform(bodies, half_softening2.begin(), [&](const Body& body) {
      const T softening = body.softening / units_.length;
      return std::max(softening * softening, LeastSoftening2<T>) / 2;
    });
    const Gravity<T> gravity{.law = units_.law,
                             .constant = config.gravitational_constant *
                                         (units_.mass / units_.length) /
                                         (units_.velocity * units_.velocity),
                             .equal_mass = static_cast<T>(bodies[0].mass / units_.mass),
                             .softening2 = 2 * half_softening2[0]};
#if RUNGS_HAVE_CUDA
    if (!config.gpus.empty()) backend_ = make_gpu_backend(half_softening2, gravity, config);
#endif
    if (config.gpus.empty())
      backend_ = make_cpu_backend(std::move(half_softening2), gravity, config);
    state_.positions.resize(bodies.size());
    state_.velocities.resize(bodies.size());
    write_state(bodies);
  }

  double advance(const Stepping& stepping, std::int64_t steps) override {
    if (steps == 0) return 0;
    const double dt = stepping.dt / units_.time();
    if (stepping.integrator == Integrator::Euler) {
      accelerations_are_current_ = false;
      return backend_->run({{}, {dt, stepping.damping, dt}}, steps);
    }
    evaluate();
    return backend_->run({{dt / 2, 1, dt}, {dt / 2, stepping.damping, 0}}, steps);
  }

  void read_state(Bodies& bodies) override {
    backend_->read(state_);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      // Adding zero turns -0 into 0, so that equal states have equal bits.
      bodies[i].position = state_.positions[i].vector() * units_.length + Vec3{};
      bodies[i].velocity = state_.velocities[i].vector() * units_.velocity + Vec3{};
      if (!is_finite(bodies[i].position) || !is_finite(bodies[i].velocity))
        rungs::fail(
            "the state of body {} is no longer finite.\nTry a smaller -dt or more -softening.",
            i + 1);
    }
  }

  void write_state(const Bodies& bodies) override {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Vec3 x = bodies[i].position * (1 / units_.length);
      const Vec3 v = bodies[i].velocity * (1 / units_.velocity);
      state_.positions[i] = {T(x.x), T(x.y), T(x.z), T(bodies[i].mass / units_.mass)};
      state_.velocities[i] = {T(v.x), T(v.y), T(v.z), 0};
    }
    backend_->write(state_);
    accelerations_are_current_ = false;
  }

  std::vector<Vec3> accelerations() override {
    evaluate();
    std::vector<Vec3> found = backend_->accelerations();
    for (Vec3& acceleration : found) acceleration = acceleration * units_.acceleration();
    return found;
  }

  Diagnostics diagnostics() override {
    const Diagnostics sums = backend_->diagnostics();
    const double momentum = units_.mass * units_.velocity;
    const double energy = momentum * units_.velocity;
    return {sums.mass * units_.mass, sums.kinetic * energy, team_->sum_of(sums.potential) * energy,
            sums.momentum * momentum, sums.angular_momentum * (momentum * units_.length)};
  }

  Law law() const override { return units_.law; }
  void watch(OnProgress on_progress) override { backend_->on_progress = std::move(on_progress); }

  void export_points(Point<float>* points, double scale) override {
    backend_->export_points(points, scale * units_.length);
  }

 private:
  void evaluate() {
    if (!accelerations_are_current_) backend_->run({}, 1);
    accelerations_are_current_ = true;
  }

  Units units_;
  std::shared_ptr<Team> team_;
  std::unique_ptr<Backend<T>> backend_;
  State<T> state_;  // The host's copy, on its way to or from the device.
  bool accelerations_are_current_ = false;
};

}  // namespace

void require_room(std::int64_t bodies, const SolverConfig& config) {
  if (bodies < 1 || bodies > MostBodies)
    rungs::fail("there are {} bodies, and the limits are 1 and {}", bodies, MostBodies);
#if RUNGS_HAVE_CUDA
  if (!config.gpus.empty()) require_gpu_room(bodies, config);
#endif
  // The caller's bodies twice over, their accelerations, and the solver's own arrays.
  const bool all_on_host = config.gpus.empty() || config.host_memory;
  const std::size_t own_bytes = std::size_t{config.fp64 ? 72U : 36U} * (all_on_host ? 3 : 1);
  rungs::require_host_memory(bodies * (2 * sizeof(Body) + sizeof(Vec3) + own_bytes),
                             fmt::format("a system of {} bodies", bodies));
}

int all_multiprocessors(const SolverConfig& config) {
  int own = 0;
  for (const rungs::Device& gpu : config.gpus) own += gpu.multiprocessors;
  return static_cast<int>(config.team->sum_of(own));
}

bool keeps_state_on_host(const SolverConfig& config) {
#if RUNGS_HAVE_CUDA
  if (!enable_peer_access(config.gpus)) return true;
#endif
  return config.gpus.empty() || config.host_memory;
}

std::unique_ptr<Solver> make_solver(const Bodies& bodies, const SolverConfig& config) {
  require_room(std::ssize(bodies), config);
  if (config.fp64) return std::make_unique<SolverOf<double>>(bodies, config);
  return std::make_unique<SolverOf<float>>(bodies, config);
}

}  // namespace nbody
