#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "nbody/model/bodies.hpp"
#include "nbody/model/diagnostics.hpp"
#include "nbody/solver/config.hpp"

namespace nbody {

// Holds a system on its device and evolves it. Every call returns when its work is done, and every
// quantity is in the user's units. The same bodies, config and calls give the same bits, however
// the steps are split between calls.
class Solver {
 public:
  virtual ~Solver() = default;

  // Takes `steps` steps, and returns the milliseconds that the device spent on them.
  virtual double advance(const Stepping& stepping, std::int64_t steps) = 0;

  // Overwrites the positions and velocities of `bodies`. Fails if one is no longer finite.
  virtual void read_state(Bodies& bodies) = 0;

  // Starts again from other positions and velocities of the same bodies.
  virtual void write_state(const Bodies& bodies) = 0;

  virtual std::vector<Vec3> accelerations() = 0;
  virtual Diagnostics diagnostics() = 0;
  virtual Law law() const = 0;
  virtual void watch(OnProgress on_progress) = 0;

  // Writes the positions times `scale` for drawing, with 1 for the mass. `points` is host memory
  // for the CPU, and for GPUs any memory that a kernel on the first of them can write.
  virtual void export_points(Point<float>* points, double scale) = 0;
};

// Fails, with the memory needed, if so many bodies cannot fit. Call it before making them.
void require_room(std::int64_t bodies, const SolverConfig& config);

// Of all GPUs of the whole team.
int all_multiprocessors(const SolverConfig& config);

// True on the CPU, when asked for, and when the GPUs cannot reach each other's memory.
bool keeps_state_on_host(const SolverConfig& config);

std::unique_ptr<Solver> make_solver(const Bodies& bodies, const SolverConfig& config);

}  // namespace nbody
