#pragma once

#include <optional>
#include <rungs/timing.hpp>

#include "nbody/viewer/show/programme.hpp"
#include "nbody/viewer/window/window.hpp"

namespace nbody {

// All that the user has asked for, by key, mouse or slider. It takes effect when the solver is
// free.
struct Controls {
  Controls(const Programme& programme, const ViewOptions& view, bool fp64);

  void press(char key);
  void point(const Input& input, int shorter_side);
  void cycle_if_due();

  int show;
  Tuning tuning;
  bool fp64;
  int steps_per_frame;
  Camera camera;
  Look look;

  bool paused = false;
  bool drawing = true;
  bool cycling = false;
  bool panel_open = true;
  bool as_flops = false;

  // Requests, which whoever meets them clears.
  bool restart = false;
  bool new_camera = true;  // The next show to start brings its own.
  bool fit = false;
  bool print = false;
  bool quit = false;

 private:
  void switch_show(int by);
  void restart_as(Preset preset);

  int shows_;
  Tuning flags_;
  rungs::Stopwatch since_switch_;
  std::optional<Input> drag_;  // Its press, moved along with the pointer.
};

}  // namespace nbody
