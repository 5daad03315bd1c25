// A system as a file holds it. doc/nbody-files.md describes the formats.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nbody/io/run_record.hpp"
#include "nbody/model/bodies.hpp"

namespace nbody {

// What a Tipsy file holds that gravity has no use for. It is written back bit for bit.
struct TipsyRest {
  std::array<std::int32_t, 3> counts{};  // Gas, dark, star.
  std::int32_t dimensions = 3;
  bool long_ids = false;  // Bonsai's second format: an id takes the place of softening and phi.
  std::vector<std::uint32_t> fields;

  bool operator==(const TipsyRest&) const = default;
};

struct Snapshot {
  Bodies bodies;
  double time = 0;
  bool has_softening = false;
  std::optional<RunRecord> record;  // If this program wrote it.
  std::vector<std::string> ids;     // A table's first column, if it had one.
  std::optional<TipsyRest> tipsy;
};

using Path = std::filesystem::path;

// The format is told from the content.
Snapshot read_snapshot(const Path& path);

// The format is told from the extension. None of `inputs` is replaced.
void write_snapshot(const Path& path, const Snapshot& snapshot, const std::vector<Path>& inputs);

// Fails now if write_snapshot() would fail later: a bad name or folder, or too little room.
void require_writable(const Path& path, const Snapshot& snapshot, const std::vector<Path>& inputs);

}  // namespace nbody
