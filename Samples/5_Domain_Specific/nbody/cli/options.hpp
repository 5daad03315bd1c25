#pragma once

#include <cstdint>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/device.hpp>
#include <vector>

#include "nbody/io/run_record.hpp"
#include "nbody/model/starts.hpp"
#include "nbody/runs/recorder.hpp"
#include "nbody/viewer/options.hpp"

namespace nbody {

enum class Mode {
  View,  // The window, or pictures of it.
  Compare,
  Benchmark,
  BurnIn,
  Simulation,
};

struct DeviceOptions {
  rungs::DeviceRequest request;  // Unless one of the three below is given.
  std::optional<int> count;
  std::vector<int> named;
  bool all = false;
};

struct Options {
  Mode mode = Mode::View;
  bool compare = false;  // Also before a benchmark or a simulation.

  DeviceOptions devices;
  bool host_memory = false;
  int block_size = 256;

  std::optional<Path> input;
  std::optional<int> bodies;
  Start start;  // Its number of bodies and its G are set from the other options.
  Settings settings;

  std::int64_t iterations = 10;
  std::optional<double> burn_seconds;
  std::optional<double> min_rate;

  std::optional<std::int64_t> steps;
  std::optional<double> time;
  Outputs outputs;

  ViewOptions view;
};

Names<Model> model_names();

Options parse_options(const rungs::CommandLine& line);

}  // namespace nbody
