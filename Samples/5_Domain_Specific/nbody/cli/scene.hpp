#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nbody/cli/options.hpp"
#include "nbody/io/snapshot.hpp"
#include "nbody/solver/config.hpp"

namespace nbody {

// All that a run starts from. Each setting is the flag's, else the snapshot's, else the default.
struct Scene {
  std::vector<rungs::Device> devices;
  Snapshot snapshot;
  SolverConfig config;
  Stepping stepping;  // A simulation of no steps has no dt.
  bool refine = false;

  std::optional<Path> input;  // Where it was found.
  double load_ms = 0;
  std::string softening_source;  // These say where a value came from.
  std::string dt_source;
  std::vector<std::string> notes;
};

Scene prepare_scene(const Options& options, const std::shared_ptr<Team>& team);

// What a snapshot of this scene must remember before a simulation's first step.
RunRecord starting_record(const Options& options, const Scene& scene);

bool takes_steps(const Options& options);

}  // namespace nbody
