// What a snapshot must remember, besides the bodies, for a run to go on from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nbody/solver/config.hpp"

namespace nbody {

template <class Choice>
using Names = std::vector<std::pair<std::string, Choice>>;

inline Names<Kernel> kernel_names() {
  return {{"pairs", Kernel::Pairs}, {"tiled", Kernel::Tiled}, {"reference", Kernel::Reference}};
}
inline Names<Integrator> integrator_names() {
  return {{"leapfrog", Integrator::Leapfrog}, {"euler", Integrator::Euler}};
}
inline Names<bool> switch_names() { return {{"off", false}, {"on", true}}; }
inline Names<bool> precision_names() { return {{"single", false}, {"double", true}}; }

template <class Choice>
std::string name_of(Choice choice, const Names<Choice>& names) {
  for (const auto& [name, named] : names)
    if (named == choice) return name;
  return {};
}

// The choices that change a run's result. Flags give some, a snapshot others.
struct Settings {
  std::optional<double> gravitational_constant;
  std::optional<double> softening;  // Of all bodies, whatever they say themselves.
  std::optional<double> dt;
  std::optional<double> damping;
  std::optional<Integrator> integrator;
  std::optional<Kernel> kernel;
  std::optional<bool> fp64;
  std::optional<bool> refine;  // Whether a Refiner takes the steps.

  bool operator==(const Settings&) const = default;
};

struct RunRecord {
  Settings settings;
  std::int64_t bodies = 0;
  std::int64_t steps = 0;
  double time = 0;
  double epoch = 0;            // time = epoch + steps * dt: a running sum would gather rounding.
  std::optional<double> size;  // SolverConfig::size
  std::string tipsy_hash;      // Of the file that a record of its own belongs to.

  bool operator==(const RunRecord&) const = default;
};

constexpr std::string_view RecordMark = "# rungs-nbody";

// One line: the mark, then `key=value` words. Reading it back gives every bit.
std::string format_record(const RunRecord& record);
RunRecord parse_record(std::string_view line);

}  // namespace nbody
