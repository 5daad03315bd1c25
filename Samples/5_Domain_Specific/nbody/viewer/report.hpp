// Every line and JSON key that the view adds to nbody's.
#pragma once

#include <rungs/report.hpp>
#include <string>

#include "nbody/cli/scene.hpp"
#include "nbody/viewer/draw/body_buffers.hpp"

namespace nbody {

// Where a show has got to, and all that the user can set.
struct Status {
  std::string show;
  std::int64_t steps = 0;
  double time = 0;
  bool fp64 = false;
  Parameters parameters;
  Camera camera;
  Look look;
  int steps_per_frame = 1;
};

struct PictureTimes {
  double all_ms = 0;
  std::vector<double> frame_ms;  // Each frame's steps and drawing, without saving it.
  std::vector<double> draw_ms;
};

// The scene's header lines, with a preset's values in place of the scene's own.
void report_start(rungs::Report& report, Scene scene, const Options& options, const System& system);
void report_drawing(rungs::Report& report, const std::string& renderer, const BodyBuffers& bodies);
void report_status(rungs::Report& report, const Status& status);
void report_pictures(rungs::Report& report, const ViewOptions& view, std::int64_t frames,
                     const PictureTimes& times);

}  // namespace nbody
