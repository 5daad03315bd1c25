#pragma once

#include <cstdint>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/device.hpp>

#include "MonteCarloPi/model/counter.hpp"
#include "MonteCarloPi/model/statistics.hpp"

namespace rungs::pi {

// Minutes on the fastest GPU, and every count is still exact as a JSON number.
constexpr std::uint64_t MostSims = 1'000'000'000'000'000;

// What makes one of the four samples different from the others.
struct Method {
  Sequence sequence = Sequence::Pseudorandom;
  MakeCounter make_counter;
  bool has_kernels = false;     // Takes -kernel.
  bool has_replicates = false;  // Takes -replicates.
};

struct Options {
  Job job;
  std::optional<int> replicates;
  std::optional<double> target_error;  // With one, job.sims is only the most that may be used.
  DeviceRequest device;
  bool seed_is_unused = false;
};

Options parse_options(const CommandLine& line, const Method& method);

}  // namespace rungs::pi
