#include "nbody/io/energy_log.hpp"

#include <fstream>
#include <rungs/output_file.hpp>

#include "nbody/io/cells.hpp"

namespace nbody {
namespace {

constexpr std::string_view Headings =
    "step,time,kinetic,potential,energy,energy_error,virial_ratio,px,py,pz,lx,ly,lz";

}  // namespace

double energy_error(const Diagnostics& first, const Diagnostics& now) {
  const double change = std::abs(now.energy() - first.energy());
  const double parts = first.kinetic - first.potential;
  return change == 0 ? 0
                     : change / (std::abs(first.energy()) > 1e-4 * parts ? std::abs(first.energy())
                                                                         : parts);
}

EnergyLog::EnergyLog(Path path, std::vector<Path> inputs, std::optional<std::int64_t> resumed_at,
                     bool overwrite)
    : path_(std::move(path)), inputs_(std::move(inputs)), text_(std::string(Headings) + "\n") {
  const rungs::OutputFile trial(path_, inputs_);
  if (!is_regular_file(path_) || file_size(path_) == 0) return;
  const bool goes_on = resumed_at && keep_earlier_rows(*resumed_at);
  if (!goes_on && !overwrite)
    rungs::fail(
        "{} is there already, and this run does not go on from its end.\nName another log, or add "
        "-overwrite.",
        path_.string());
}

// Returns whether that loses nothing.
bool EnergyLog::keep_earlier_rows(std::int64_t resumed_at) {
  std::ifstream file(path_);
  std::string line;
  if (!std::getline(file, line) || line != Headings) return false;
  Cells cells;
  while (std::getline(file, line)) {
    split_cells(line, ',', cells);
    const auto number = [&](std::size_t k) {
      return k < cells.size() ? number_in(cells[k]).value_or(NAN) : NAN;
    };
    if (!(number(0) <= resumed_at)) return false;
    if (!first_) first_ = {0, number(2), number(3), {}, {}};
    if (number(0) < resumed_at) text_ += line + "\n";
  }
  return true;
}

void EnergyLog::add(const Moment& moment) {
  const Diagnostics& sums = moment.sums;
  if (!first_) first_ = sums;
  const Vec3 p = sums.momentum;
  const Vec3 l = sums.angular_momentum;
  text_ += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{}\n", moment.step, moment.time,
                       sums.kinetic, sums.potential, sums.energy(), energy_error(*first_, sums),
                       sums.virial_ratio(), p.x, p.y, p.z, l.x, l.y, l.z);
}

void EnergyLog::save() const {
  rungs::OutputFile file(path_, inputs_);
  file.write(text_);
  file.commit();
}

}  // namespace nbody
