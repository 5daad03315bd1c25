// What a device must do for the Solver, which keeps units and integrators to itself.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "nbody/forces/motion.hpp"
#include "nbody/model/diagnostics.hpp"
#include "nbody/solver/config.hpp"

namespace nbody {

template <class T>
struct State {
  std::vector<Point<T>> positions;
  std::vector<Point<T>> velocities;
};

// One step: a move under the accelerations at hand, new accelerations, and a move under those.
struct Step {
  Move before;
  Move after;

  bool operator==(const Step&) const = default;
};

template <class T>
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void write(const State<T>& state) = 0;
  virtual void read(State<T>& state) = 0;
  virtual double run(const Step& step, std::int64_t count) = 0;  // Returns milliseconds.
  virtual std::vector<Vec3> accelerations() = 0;                 // Those that the last step found.
  virtual Diagnostics diagnostics() = 0;  // The potential is of this team member's share alone.
  virtual void export_points(Point<float>* points, double scale) = 0;

  OnProgress on_progress = [](double) {};
};

template <class T>
std::unique_ptr<Backend<T>> make_cpu_backend(std::vector<T> half_softening2,
                                             const Gravity<T>& gravity, const SolverConfig& config);
template <class T>
std::unique_ptr<Backend<T>> make_gpu_backend(const std::vector<T>& half_softening2,
                                             const Gravity<T>& gravity, const SolverConfig& config);

void require_gpu_room(std::int64_t bodies, const SolverConfig& config);

// Lets every GPU's kernels use every other's memory. Returns false if some two cannot.
bool enable_peer_access(const std::vector<rungs::Device>& gpus);

template <class T>
RUNGS_HOST_DEVICE Point<float> drawn_point(const Point<T>& point, double scale) {
  const Vec3 at = point.vector() * scale;
  return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z), 1};
}

}  // namespace nbody
