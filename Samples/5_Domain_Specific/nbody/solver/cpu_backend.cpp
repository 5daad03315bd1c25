#include <algorithm>
#include <rungs/fail.hpp>
#include <rungs/timing.hpp>

#include "nbody/forces/cpu_forces.hpp"
#include "nbody/solver/backend.hpp"

namespace nbody {
namespace {

template <class T>
class CpuBackend final : public Backend<T> {
 public:
  CpuBackend(std::vector<T> half_softening2, const Gravity<T>& gravity, SolverConfig config)
      : config_(std::move(config)),
        count_(static_cast<int>(half_softening2.size())),
        half_softening2_(std::move(half_softening2)),
        positions_(count_),
        velocities_(count_),
        accelerations_(count_),
        forces_({positions_.data(), half_softening2_.data(), count_, gravity},
                config_.team->share()) {}

  void write(const State<T>& state) override {
    std::ranges::copy(state.positions, positions_.begin());
    std::ranges::copy(state.velocities, velocities_.begin());
  }

  void read(State<T>& state) override {
    state.positions = positions_;
    state.velocities = velocities_;
  }

  double run(const Step& step, std::int64_t count) override {
    const rungs::Stopwatch watch;
    for (std::int64_t done = 0; done < count; ++done) {
      move(step.before);
      if (config_.kernel == Kernel::Reference) {
        forces_.reference(accelerations_, this->on_progress);
      } else {
        forces_.pairs(accelerations_, this->on_progress);
      }
      config_.team->sum(components(accelerations_));
      move(step.after);
    }
    return watch.ms();
  }

  std::vector<Vec3> accelerations() override { return accelerations_; }

  Diagnostics diagnostics() override {
    Diagnostics sums;
    sums.potential = forces_.potential();
    for (int i = 0; i < count_; ++i)
      sums = sums +
             diagnostics_of(positions_[i].mass, positions_[i].vector(), velocities_[i].vector());
    return sums;
  }

  void export_points(Point<float>* points, double scale) override {
    for (int i = 0; i < count_; ++i) points[i] = drawn_point(positions_[i], scale);
  }

 private:
  void move(const Move& move) {
    const Motion<T> motion{positions_.data(), velocities_.data(), move};
    for (int i = 0; i < count_; ++i) motion.apply(i, accelerations_[i]);
  }

  SolverConfig config_;
  int count_;
  std::vector<T> half_softening2_;
  std::vector<Point<T>> positions_;
  std::vector<Point<T>> velocities_;
  std::vector<Vec3> accelerations_;
  CpuForces<T> forces_;
};

}  // namespace

template <class T>
std::unique_ptr<Backend<T>> make_cpu_backend(std::vector<T> half_softening2,
                                             const Gravity<T>& gravity,
                                             const SolverConfig& config) {
  if (config.kernel == Kernel::Tiled)
    rungs::fail("the tiled kernel needs a GPU.\nThe CPU has -kernel=pairs and -kernel=reference.");
  return std::make_unique<CpuBackend<T>>(std::move(half_softening2), gravity, config);
}

template std::unique_ptr<Backend<float>> make_cpu_backend(std::vector<float>, const Gravity<float>&,
                                                          const SolverConfig&);
template std::unique_ptr<Backend<double>> make_cpu_backend(std::vector<double>,
                                                           const Gravity<double>&,
                                                           const SolverConfig&);

}  // namespace nbody
