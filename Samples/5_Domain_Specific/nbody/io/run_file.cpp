#include "nbody/io/run_file.hpp"

#include <bit>
#include <cstring>
#include <rungs/input_file.hpp>

#include "nbody/model/hash.hpp"

namespace nbody {
namespace {

static_assert(sizeof(Body) == 8 * sizeof(double) && std::endian::native == std::endian::little);

Path run_path(Path tipsy_path) { return tipsy_path += ".run"; }

// Two files cannot be renamed at once. The new run file waits here while the Tipsy file changes.
Path waiting_path(Path tipsy_path) { return tipsy_path += ".run.next"; }

std::string_view bytes_of(const Bodies& bodies) {
  return {reinterpret_cast<const char*>(bodies.data()), bodies.size() * sizeof(Body)};
}

// Of the Tipsy file and the doubles together, so that damage to either shows.
std::string hash_of(std::string_view tipsy_bytes, std::string_view doubles) {
  Hash hash;
  for (const std::string_view bytes : {tipsy_bytes, doubles})
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      hash.add(word);
    }
  return fmt::format("{:016x}", hash.value());
}

bool read_if_it_belongs(const Path& path, std::string_view tipsy_bytes, Snapshot& snapshot) {
  if (!std::filesystem::exists(path)) return false;
  const rungs::InputFile file(path);
  const std::size_t line_end = file.bytes().find('\n');
  if (!file.bytes().starts_with(RecordMark) || line_end == std::string_view::npos) return false;
  RunRecord record = parse_record(file.bytes().substr(0, line_end));
  const std::string_view doubles = file.bytes().substr(line_end + 1);
  if (!doubles.empty() && doubles.size() != bytes_of(snapshot.bodies).size()) return false;
  if (record.tipsy_hash != hash_of(tipsy_bytes, doubles)) return false;

  doubles.copy(reinterpret_cast<char*>(snapshot.bodies.data()), doubles.size());
  record.tipsy_hash.clear();
  snapshot.record = record;
  return true;
}

}  // namespace

void read_run_file(const Path& tipsy_path, std::string_view tipsy_bytes, Snapshot& snapshot) {
  // A link to a snapshot, such as "latest", has the run file of its target.
  const Path real = is_symlink(tipsy_path) ? canonical(tipsy_path) : tipsy_path;
  for (const Path& path : {waiting_path(real), run_path(real)})
    if (read_if_it_belongs(path, tipsy_bytes, snapshot)) return;
  if (std::filesystem::exists(run_path(real)))
    rungs::fail(
        "{} does not match it: one of the two has changed.\nRemove that file to run "
        "without the settings saved in it.",
        run_path(real).string());
}

void commit_with_run_file(rungs::OutputFile& tipsy, std::string_view tipsy_bytes,
                          const Snapshot& snapshot) {
  const Path real = is_symlink(tipsy.path()) ? weakly_canonical(tipsy.path()) : tipsy.path();
  if (!snapshot.record || snapshot.record->settings == Settings{}) {
    tipsy.commit();
    std::filesystem::remove(run_path(real));
    return;
  }
  RunRecord record = *snapshot.record;
  const std::string_view doubles =
      record.settings.fp64.value_or(false) ? bytes_of(snapshot.bodies) : "";
  record.tipsy_hash = hash_of(tipsy_bytes, doubles);
  rungs::OutputFile waiting(waiting_path(real), {});
  waiting.write(format_record(record));
  waiting.write(doubles);
  waiting.commit();
  tipsy.commit();
  std::filesystem::rename(waiting.path(), run_path(real));
}

void require_run_file_writable(const Path& tipsy_path) {
  for (const Path& path : {waiting_path(tipsy_path), run_path(tipsy_path)})
    const rungs::OutputFile trial(path, {});
}

}  // namespace nbody
