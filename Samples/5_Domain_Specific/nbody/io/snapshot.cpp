#include "nbody/io/snapshot.hpp"

#include <rungs/command_line.hpp>
#include <rungs/input_file.hpp>
#include <rungs/output_file.hpp>

#include "nbody/io/run_file.hpp"
#include "nbody/io/table.hpp"
#include "nbody/io/tipsy.hpp"

namespace nbody {
namespace {

bool names_a_table(const Path& path) {
  const std::string extension = rungs::lowercase(path.extension());
  if (extension == ".csv") return true;
  for (const char* tipsy : {".tipsy", ".bin", ".tbin", ".std"})
    if (extension == tipsy) return false;
  rungs::fail(
      "cannot tell a format from the name {}.\nEnd it in .csv, or in .tipsy, .bin or .std for "
      "Tipsy.",
      path.string());
}

Snapshot parse(const Path& path, std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    if (!has_tipsy_header(bytes)) rungs::fail("it is UTF-16 text.\nSave it as UTF-8.");
  if (bytes.starts_with("\x1f\x8b\x08") && !has_tipsy_header(bytes))
    rungs::fail("it is compressed.\nUnpack it with gunzip.");
  if (!bytes.substr(0, 32).contains('\0')) return read_table(bytes);
  Snapshot snapshot = read_tipsy(bytes);
  read_run_file(path, bytes, snapshot);
  return snapshot;
}

}  // namespace

Snapshot read_snapshot(const Path& path) {
  const rungs::InputFile file(path);
  try {
    Snapshot snapshot = parse(path, file.bytes());
    if (const auto& record = snapshot.record) snapshot.time = record->time;
    return snapshot;
  } catch (const rungs::Error& error) {
    rungs::fail("cannot read {}: {}", path.string(), error.what());
  }
}

void write_snapshot(const Path& path, const Snapshot& snapshot, const std::vector<Path>& inputs) {
  rungs::OutputFile file(path, inputs);
  if (names_a_table(path)) {
    write_table(file, snapshot);
    file.commit();
  } else {
    const std::string bytes = format_tipsy(snapshot);
    file.write(bytes);
    commit_with_run_file(file, bytes, snapshot);
  }
}

void require_writable(const Path& path, const Snapshot& snapshot, const std::vector<Path>& inputs) {
  const bool table = names_a_table(path);
  if (!table) require_tipsy_range(snapshot.bodies);
  const rungs::OutputFile trial(path, inputs);
  if (!table) require_run_file_writable(path);

  const bool exact = snapshot.record && snapshot.record->settings.fp64.value_or(false);
  const std::uintmax_t bytes = snapshot.bodies.size() * (table ? 170 : exact ? 112 : 48);
  const std::uintmax_t room = std::filesystem::space(absolute(path).parent_path()).available;
  if (room < bytes)
    rungs::fail("cannot write {}: it needs about {} KiB, and its disk has {} KiB free",
                path.string(), bytes >> 10, room >> 10);
}

}  // namespace nbody
