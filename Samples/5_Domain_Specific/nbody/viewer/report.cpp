#include "nbody/viewer/report.hpp"

#include <nlohmann/json.hpp>
#include <rungs/timing.hpp>

#include "nbody/cli/report.hpp"

namespace nbody {

using rungs::Report;

void report_start(Report& report, Scene scene, const Options& options, const System& system) {
  if (options.view.preset) {
    scene.snapshot.bodies = system.show().bodies;
    scene.stepping.dt = system.parameters().dt;
    if (!options.settings.softening) scene.softening_source = "the preset's";
    if (!options.settings.dt) scene.dt_source = "the preset's";
  }
  report_scene(report, scene, Mode::View);
}

void report_drawing(Report& report, const std::string& renderer, const BodyBuffers& bodies) {
  report.line("> Drawing with {}{}", renderer,
              bodies.shared() ? ", from a buffer shared with CUDA" : "");
  if (!bodies.shared())
    report.note("positions reach OpenGL through the host, as " + bodies.why_not_shared());
  report["renderer"] = renderer;
  report["interop"] = bodies.shared();
}

void report_status(Report& report, const Status& status) {
  const Parameters& set = status.parameters;
  const Camera& camera = status.camera;
  const std::string precision = name_of(status.fp64, precision_names());
  const std::string style = name_of(status.look.style, style_names());
  report.line(
      "{}: step={} time={:g} precision={} damping={:g} softening={:g} dt={:g} cluster-scale={:g} "
      "velocity-scale={:g} steps-per-frame={} draw={} point-size={:g} brightness={:g} turn={:g} "
      "tilt={:g} zoom={:g}",
      status.show, status.steps, status.time, precision, set.damping, set.softening, set.dt,
      set.cluster_scale, set.velocity_scale, status.steps_per_frame, style, status.look.point_size,
      status.look.brightness, camera.turn, camera.tilt, camera.zoom);
  report["view"] = {{"show", status.show},
                    {"step", status.steps},
                    {"time", status.time},
                    {"precision", precision},
                    {"damping", set.damping},
                    {"softening", set.softening},
                    {"dt", set.dt},
                    {"cluster_scale", set.cluster_scale},
                    {"velocity_scale", set.velocity_scale},
                    {"steps_per_frame", status.steps_per_frame},
                    {"draw", style},
                    {"point_size", status.look.point_size},
                    {"brightness", status.look.brightness},
                    {"turn", camera.turn},
                    {"tilt", camera.tilt},
                    {"zoom", camera.zoom}};
}

void report_pictures(Report& report, const ViewOptions& view, std::int64_t frames,
                     const PictureTimes& times) {
  report["time_ms"] = times.all_ms;
  report["width"] = view.width;
  report["height"] = view.height;
  if (view.frames) {
    const double draw_ms = rungs::spread_of(times.draw_ms).median;
    report.line("Saved {} frames in {}; drawing one took {:.2f} ms", frames, view.frames->string(),
                draw_ms);
    report["frames"] = frames;
    report["draw_ms"] = draw_ms;
    report["frame_ms"] = rungs::spread_of(times.frame_ms).median;
  }
  if (view.screenshot) {
    report.line("Saved {}", view.screenshot->string());
    report["screenshot"] = view.screenshot->string();
  }
}

}  // namespace nbody
