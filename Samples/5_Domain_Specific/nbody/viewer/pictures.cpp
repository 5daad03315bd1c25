#include "nbody/viewer/pictures.hpp"

#include <rungs/interrupt.hpp>
#include <rungs/progress.hpp>

#include "nbody/cli/report.hpp"
#include "nbody/viewer/album.hpp"
#include "nbody/viewer/draw/headless_context.hpp"
#include "nbody/viewer/draw/renderer.hpp"
#include "nbody/viewer/report.hpp"
#include "nbody/viewer/show/programme.hpp"

namespace nbody {
namespace {

// Takes a system through a span, in as many legs as the caller likes.
class Journey {
 public:
  Journey(System& system, const Options& options, const Tuning& tuning,
          const rungs::Interrupt& interrupt)
      : system_(system),
        tuning_(tuning),
        interrupt_(interrupt),
        span_(options.time ? span_of_time(*options.time, system.parameters().dt)
                           : Span{options.steps.value_or(0)}) {}

  std::int64_t steps_left() const { return span_.all_steps() - system_.steps(); }

  void go(std::int64_t steps) {
    const bool arrives = steps >= steps_left();
    advance(std::min(steps, span_.steps - system_.steps()));
    if (!arrives || steps_left() == 0) return;
    Tuning short_step = tuning_;
    short_step.dt = span_.last_dt;
    system_.retune(short_step, system_.config().fp64);
    advance(1);
    system_.retune(tuning_, system_.config().fp64);
  }

 private:
  void advance(std::int64_t steps) {
    system_.advance(steps, [&](double done) {
      progress_.show((system_.steps() + done) / span_.all_steps());
      if (interrupt_.requested())
        rungs::fail("interrupted after {} of {} steps",
                    system_.steps() + static_cast<std::int64_t>(done), span_.all_steps());
    });
  }

  System& system_;
  Tuning tuning_;
  const rungs::Interrupt& interrupt_;
  Span span_;
  rungs::Progress progress_{"Pictures"};
};

}  // namespace

void take_pictures(const Options& options, rungs::Report& report) {
  const ViewOptions& view = options.view;
  Scene scene = prepare_scene(options, std::make_shared<Team>());
  const HeadlessContext context(scene.devices[0].index);
  const Programme programme(options, scene);
  const Tuning tuning = programme.flags();
  const auto started = programme.start(programme.first(), tuning, scene.config.fp64);
  System& system = *started;
  const int count = programme.bodies();
  const auto inputs = scene.input ? std::vector{*scene.input} : std::vector<Path>{};
  report_start(report, std::move(scene), options, system);

  const std::string renderer_name = gl::load_functions();
  const Renderer renderer(view.width, view.height, count);
  BodyBuffers bodies(count, system.config(), view.host_copy);
  bodies.load_lights(system.show());
  report_drawing(report, renderer_name, bodies);

  const rungs::Interrupt interrupt;
  Album album(options, inputs);
  Camera camera = system.show().camera;
  PictureTimes times;
  const rungs::Stopwatch clock;
  {
    Journey journey(system, options, tuning, interrupt);
    const auto step_and_draw = [&](std::int64_t steps) {
      const rungs::Stopwatch watch;
      journey.go(steps);
      const double stepped_ms = watch.ms();
      // A film's camera stays still, but a lone picture follows a system wherever it has gone.
      if (!view.frames && !view.preset)
        frame_stars(camera, system.read_bodies(), system.show().lights);
      bodies.load_positions(system.solver());
      renderer.draw(bodies, camera, view.look);
      glFinish();
      times.draw_ms.push_back(watch.ms() - stepped_ms);
      times.frame_ms.push_back(watch.ms());
      if (view.frames) album.add_frame(renderer.read_pixels());
    };
    step_and_draw(view.frames ? 0 : journey.steps_left());
    while (journey.steps_left() > 0) step_and_draw(view.steps_per_frame);
  }
  album.finish_frames();
  report_state(report, system.read_bodies());
  if (view.screenshot) album.save_screenshot(renderer.read_pixels());
  times.all_ms = clock.ms();

  report_status(report,
                {system.show().name, system.steps(), system.show().time, system.config().fp64,
                 system.parameters(), camera, view.look, view.steps_per_frame});
  report_pictures(report, view, album.frames(), times);
}

}  // namespace nbody
