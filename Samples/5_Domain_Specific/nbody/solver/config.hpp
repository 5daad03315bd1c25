#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <rungs/device.hpp>
#include <vector>

#include "nbody/forces/sources.hpp"
#include "nbody/parallel/team.hpp"

namespace nbody {

enum class Kernel { Reference, Tiled, Pairs };

struct SolverConfig {
  std::vector<rungs::Device> gpus;  // They share each step; one may be named twice. None: the CPU.
  Kernel kernel = Kernel::Pairs;
  bool fp64 = false;
  bool host_memory = false;  // Keep the state in mapped host memory.
  int block_size = 256;      // Of the tiled kernel: a multiple of 32, up to 1,024.
  double gravitational_constant = 1;

  // Both are found from the bodies by default. A resumed run passes the size it started with, so
  // that it makes the same choices.
  std::optional<double> size;
  std::optional<Law> law;

  std::shared_ptr<Team> team = std::make_shared<Team>();
};

// Called now and then within a slow step. It may throw, which leaves the state undefined.
using OnProgress = std::function<void(double fraction_of_step)>;

enum class Integrator {
  Euler,     // Kick, then drift: first order.
  Leapfrog,  // Half a kick, drift, half a kick: second order, and still one force evaluation.
};

struct Stepping {
  Integrator integrator = Integrator::Leapfrog;
  double dt = 0;
  double damping = 1;  // Velocities are multiplied by this each step.
};

}  // namespace nbody
