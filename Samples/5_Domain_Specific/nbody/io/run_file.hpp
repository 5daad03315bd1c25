// Tipsy has no room for settings or for doubles, so NAME.run beside a snapshot holds them: the
// record's line, then, for a double-precision run, every body as eight little-endian doubles.
#pragma once

#include <rungs/output_file.hpp>
#include <string_view>

#include "nbody/io/snapshot.hpp"

namespace nbody {

// Completes a snapshot just read from `tipsy_bytes`, if it has a run file.
void read_run_file(const Path& tipsy_path, std::string_view tipsy_bytes, Snapshot& snapshot);

// Whenever this is cut short, the Tipsy file, old or new, still has its own run file.
void commit_with_run_file(rungs::OutputFile& tipsy, std::string_view tipsy_bytes,
                          const Snapshot& snapshot);

void require_run_file_writable(const Path& tipsy_path);

}  // namespace nbody
