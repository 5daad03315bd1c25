#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <rungs/timing.hpp>

#include "nbody/io/energy_log.hpp"
#include "nbody/io/snapshot.hpp"
#include "nbody/solver/solver.hpp"

namespace nbody {

struct Outputs {
  std::optional<Path> state;  // The last state. The series is named after it: run.000100.csv.
  std::optional<Path> log;
  std::int64_t snapshot_every = 0;  // Steps; 0 is never.
  std::int64_t log_every = 0;
  bool overwrite = false;
  std::vector<Path> inputs;
};

// Writes a simulation's files, on another thread while the steps go on.
class Recorder {
 public:
  // Fails now if a file could not be written later. `snapshot` has a record, and is this object's
  // to change until finish(). Only a team's leader `writes`.
  Recorder(Outputs outputs, Snapshot& snapshot, bool writes);

  const Outputs& outputs() const { return outputs_; }
  std::int64_t snapshots() const { return snapshots_; }

  void log(const Moment& moment);
  void add_to_series(Solver& solver, const RunRecord& record);
  void rethrow_if_failed();
  Bodies& bodies();  // Waits until they are no longer being written.
  void finish(const RunRecord& record);

 private:
  void require_no_series(std::int64_t from_step) const;
  bool is_input(const Path& path) const;
  bool log_is_due();
  void stamp(const RunRecord& record);

  Outputs outputs_;
  Snapshot& snapshot_;
  bool writes_;
  std::optional<EnergyLog> log_;
  rungs::Stopwatch since_log_saved_;
  std::int64_t snapshots_ = 0;
  std::future<void> writing_;  // Last, so that it is waited for first.
};

}  // namespace nbody
