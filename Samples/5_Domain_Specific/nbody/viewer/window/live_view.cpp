#include "nbody/viewer/window/live_view.hpp"

#include <nlohmann/json.hpp>
#include <rungs/interrupt.hpp>
#include <thread>

#include "nbody/viewer/draw/renderer.hpp"
#include "nbody/viewer/report.hpp"
#include "nbody/viewer/window/engine.hpp"
#include "nbody/viewer/window/panel.hpp"

namespace nbody {
namespace {

using Clock = std::chrono::steady_clock;

// A little under a sixtieth of a second, which leaves the pace to a 60 Hz screen.
constexpr auto FramePeriod = std::chrono::milliseconds(16);

// Averages over half a second, so that the figures can be read.
class Rates {
 public:
  void count_frame(bool is_new, double step_ms) {
    frames_ += is_new ? 1 : 0;
    if (watch_.seconds() < 0.5 || (frames_ == 0 && step_ms == step_ms_)) return;
    frames_per_second_ = std::exchange(frames_, 0) / std::exchange(watch_, {}).seconds();
    step_ms_ = step_ms;
  }

  std::string text(int bodies, bool as_flops, bool fp64) const {
    const double rate = step_ms_ > 0 ? billion_interactions_per_second(bodies, 1, step_ms_) : 0;
    return as_flops ? fmt::format("{:.1f} fps, {:.1f} GFLOP/s", frames_per_second_,
                                  rate * (fp64 ? 30 : 20))
                    : fmt::format("{:.1f} fps, {:.1f} G interactions/s", frames_per_second_, rate);
  }

 private:
  rungs::Stopwatch watch_;
  int frames_ = 0;
  double frames_per_second_ = 0;
  double step_ms_ = 0;
};

// All that lives in the window's OpenGL context.
struct Graphics {
  Graphics(int count, const SolverConfig& config, bool host_copy)
      : bodies(count, config, host_copy) {}

  BodyBuffers bodies;
  Panel panel;
  std::unique_ptr<Renderer> renderer;
  std::optional<std::pair<Camera, Look>> drawn_with;  // None if the picture is out of date.
};

class LiveView {
 public:
  LiveView(const Programme& programme, std::unique_ptr<System> system, const ViewOptions& view,
           rungs::Report& report)
      : report_(report),
        count_(programme.bodies()),
        window_(view.width, view.height, view.fullscreen),
        renderer_name_(gl::load_functions()),
        graphics_(std::make_unique<Graphics>(count_, system->config(), view.host_copy)),
        controls_(programme, view, system->config().fp64),
        engine_(programme, std::move(system)) {
    report_drawing(report, renderer_name_, graphics_->bodies);
  }

  void run() {
    const rungs::Interrupt interrupt;
    const rungs::Stopwatch watch;
    do {
      const auto deadline = Clock::now() + FramePeriod;
      const bool is_new = engine_.update(controls_, graphics_->bodies, deadline);
      if (is_new) graphics_->drawn_with.reset();
      if (const std::string mishap = engine_.take_mishap(); !mishap.empty())
        report_.note(mishap + "\nStarting again.");
      rates_.count_frame(is_new, engine_.shown().step_ms);
      if (std::exchange(controls_.print, false)) report_status(report_, status());
      draw();
      std::this_thread::sleep_until(deadline);
    } while (read_input() && !interrupt.requested());
    report_status(report_, status());
    report_["time_ms"] = watch.ms();
  }

 private:
  // Returns whether to go on.
  bool read_input() {
    if (!window_.poll([this] { graphics_.reset(); })) return false;
    const int side = std::min(window_.width(), window_.height());
    for (const Input& input : window_.take_inputs()) {
      if (input.kind == Input::Kind::Key) {
        controls_.press(input.key);
      } else if (!graphics_->panel.take(input)) {
        controls_.point(input, side);
      }
    }
    controls_.cycle_if_due();
    return !controls_.quit;
  }

  void draw() {
    const int width = window_.width();
    const int height = window_.height();
    auto& [bodies, panel, renderer, drawn_with] = *graphics_;
    if (!renderer || renderer->width() != width || renderer->height() != height) {
      renderer = std::make_unique<Renderer>(width, height, count_);
      drawn_with.reset();
    }
    if (controls_.drawing) {
      const std::pair wanted{controls_.camera, controls_.look};
      if (std::exchange(drawn_with, wanted) != wanted)
        renderer->draw(bodies, controls_.camera, controls_.look);
      renderer->copy_to_window();
    } else {
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
      glClear(GL_COLOR_BUFFER_BIT);
    }

    const Engine::Shown& shown = engine_.shown();
    const std::vector<std::string> lines{
        fmt::format("{}, {} bodies", shown.name, count_),
        fmt::format("{} precision, time {:.4g}", name_of(shown.fp64, precision_names()),
                    shown.time),
        controls_.paused ? "paused"
                         : rates_.text(count_, controls_.as_flops, shown.fp64) +
                               (controls_.cycling ? ", cycling" : "")};
    panel.draw(controls_, shown.own, shown.size, lines, width, height);
    window_.set_title(fmt::format("nbody: {}, {}", lines[0], lines[2]));
    window_.swap();
  }

  Status status() const {
    const Engine::Shown& shown = engine_.shown();
    return {shown.name,
            shown.steps,
            shown.time,
            shown.fp64,
            tuned(shown.own, controls_.tuning),
            controls_.camera,
            controls_.look,
            controls_.steps_per_frame};
  }

  rungs::Report& report_;
  int count_;
  Window window_;
  std::string renderer_name_;
  std::unique_ptr<Graphics> graphics_;
  Controls controls_;
  Engine engine_;
  Rates rates_;
};

}  // namespace

void run_window(const Options& options, rungs::Report& report) {
  const auto connection = Window::require_display();
  Scene scene = prepare_scene(options, std::make_shared<Team>());
  const Programme programme(options, scene);
  auto system = programme.start(programme.first(), programme.flags(), scene.config.fp64);
  report_start(report, std::move(scene), options, *system);
  LiveView(programme, std::move(system), options.view, report).run();
}

}  // namespace nbody
