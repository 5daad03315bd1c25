#include "nbody/runs/recorder.hpp"

#include <algorithm>
#include <rungs/fail.hpp>
#include <rungs/numbers.hpp>

namespace nbody {
namespace {

Path in_series(Path state, std::int64_t step) {
  return state.replace_extension(fmt::format("{:06}{}", step, state.extension().string()));
}

}  // namespace

Recorder::Recorder(Outputs outputs, Snapshot& snapshot, bool writes)
    : outputs_(std::move(outputs)), snapshot_(snapshot), writes_(writes) {
  if (!writes_) return;
  const std::int64_t step = snapshot.record.value_or(RunRecord{}).steps;
  if (const auto& state = outputs_.state) {
    require_writable(*state, snapshot, outputs_.inputs);
    if (outputs_.snapshot_every > 0) require_no_series(step == 0 ? 0 : step + 1);
    if (outputs_.log &&
        weakly_canonical(absolute(*outputs_.log)) == weakly_canonical(absolute(*state)))
      rungs::fail("the log and the output are both {}", state->string());
  }
  if (outputs_.log)
    log_.emplace(*outputs_.log, outputs_.inputs, step > 0 ? std::optional(step) : std::nullopt,
                 outputs_.overwrite);
}

void Recorder::require_no_series(std::int64_t from_step) const {
  const Path state = absolute(outputs_.state.value_or(""));
  for (const auto& entry : std::filesystem::directory_iterator(state.parent_path())) {
    const Path& path = entry.path();
    const std::string number = path.stem().extension();
    const auto step = rungs::parse_exactly<std::int64_t>(number.empty() ? "" : number.substr(1));
    if (!step || *step < from_step || path != in_series(state, *step)) continue;
    if (*step == 0 && is_input(path)) continue;
    if (!outputs_.overwrite)
      rungs::fail(
          "{} is there from an earlier run.\nName another -output, resume from the last "
          "snapshot, or add -overwrite.",
          path.filename().string());
    require_writable(path, snapshot_, outputs_.inputs);
  }
}

// Beside a series it is saved only after a snapshot, so a killed run's log never ends later than
// its last snapshot, and the resumed run can go on with it.
void Recorder::log(const Moment& moment) {
  if (!log_) return;
  EnergyLog& log = *log_;
  log.add(moment);
  if (outputs_.snapshot_every == 0 && log_is_due()) log.save();
}

bool Recorder::log_is_due() {
  if (since_log_saved_.seconds() < 2) return false;
  since_log_saved_ = {};
  return true;
}

bool Recorder::is_input(const Path& path) const {
  std::error_code missing;
  return std::ranges::any_of(outputs_.inputs,
                             [&](const Path& input) { return equivalent(path, input, missing); });
}

void Recorder::add_to_series(Solver& solver, const RunRecord& record) {
  if (!writes_ || !outputs_.state) return;
  const Path path = in_series(*outputs_.state, record.steps);
  if (record.steps == 0 && is_input(path)) return;  // The run was resumed from it.
  solver.read_state(bodies());
  stamp(record);
  writing_ = std::async(std::launch::async, [this, path, log = log_is_due() ? log_ : std::nullopt] {
    write_snapshot(path, snapshot_, outputs_.inputs);
    if (log) log->save();
  });
  ++snapshots_;
}

void Recorder::rethrow_if_failed() {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    writing_.get();
}

Bodies& Recorder::bodies() {
  if (writing_.valid()) writing_.get();
  return snapshot_.bodies;
}

void Recorder::finish(const RunRecord& record) {
  bodies();
  stamp(record);
  if (writes_ && outputs_.state) write_snapshot(*outputs_.state, snapshot_, outputs_.inputs);
  if (log_) log_->save();
}

void Recorder::stamp(const RunRecord& record) {
  snapshot_.record = record;
  snapshot_.time = record.time;
}

}  // namespace nbody
