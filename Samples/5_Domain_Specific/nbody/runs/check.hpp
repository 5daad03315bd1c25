// Compares a solver with the reference. Each check throws if it fails, as it does on NaN.
#pragma once

#include <cstdint>

#include "nbody/solver/solver.hpp"

namespace nbody {

// How many interactions the reference may spend. Under this, every body is checked.
constexpr std::int64_t QuickCheck = 1 << 26;
constexpr std::int64_t FullCheck = std::int64_t{1} << 31;

struct Check {
  double error = 0;  // |found - reference| / |reference|, each a norm over the bodies checked.
  double limit = 0;
  std::int64_t bodies = 0;
};

double error_limit(std::int64_t bodies, bool fp64);

// Of the present state, which it reads into `bodies`. `slack` multiplies the limit.
Check check_forces(Solver& solver, Bodies& bodies, const SolverConfig& config,
                   std::int64_t interactions, double slack = 1);

// That one kick and drift under G = 1 leads from `before` to `after`, whoever took it.
Check check_step(const Bodies& before, const Bodies& after, const Stepping& stepping, double limit);

struct Comparison {
  Check forces;
  Check step;
};

// The forces, and one kick and drift. It leaves the solver in the state in which it found it.
Comparison compare(Solver& solver, Bodies& bodies, const SolverConfig& config,
                   const Stepping& stepping);

}  // namespace nbody
