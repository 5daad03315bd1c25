#pragma once

#include <optional>

#include "nbody/cli/scene.hpp"
#include "nbody/viewer/show/system.hpp"

namespace nbody {

// The shows on offer, by number: the presets, then the user's own file or model if there is one.
class Programme {
 public:
  Programme(const Options& options, const Scene& scene);

  int size() const;
  int first() const;
  int bodies() const { return count_; }
  Tuning flags() const;  // What the command line sets.

  std::unique_ptr<System> start(int number, const Tuning& tuning, bool fp64) const;

 private:
  Show make(int number, const Tuning& tuning) const;

  Options options_;
  int count_;
  SolverConfig config_;
  Integrator integrator_;
  std::optional<Show> own_;
};

}  // namespace nbody
