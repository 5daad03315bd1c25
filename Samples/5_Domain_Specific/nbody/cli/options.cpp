#include "nbody/cli/options.hpp"

#include <array>
#include <initializer_list>
#include <rungs/flags.hpp>

namespace nbody {
namespace {

using rungs::fail;
using rungs::Flags;
using rungs::Sign;

constexpr std::int64_t MostSteps = 1'000'000'000'000'000;
constexpr int MostDevices = 256;

double parse_seconds(std::string text) {
  const std::size_t unit =
      std::string_view("smhd").find(static_cast<char>(std::tolower(text.back() & 0xff)));
  if (unit != std::string::npos) text.pop_back();
  const double number = rungs::parse_exactly<double>(text).value_or(0);
  const bool sensible = number > 0 && number < 1e9;
  if (!sensible) fail("expected a time such as 90, 30s, 10m, 2h or 1d");
  return number * (unit == std::string::npos ? 1 : std::array{1, 60, 3600, 86400}[unit]);
}

void declare_devices(Flags& flags, Options& options) {
  DeviceOptions& devices = options.devices;
  flags.heading("Devices and kernels");
  flags.whole("numdevices", devices.count, 1, MostDevices,
              "Share each step among the first N GPUs");
  flags.value("devices", "0,1|all", "The same, for these GPUs",
              [&devices](const std::string& text) {
                devices.all = rungs::lowercase(text) == "all";
                if (devices.all) return;
                for (const std::string& word : rungs::split_list(text, ','))
                  devices.named.push_back(rungs::parse_whole(word, 0, MostDevices));
                if (devices.named.size() > MostDevices)
                  fail("expected at most {} GPUs", MostDevices);
              });
  flags.toggle("hostmem", options.host_memory, "Keep the state in mapped host memory");
  flags.choice("kernel", options.settings.kernel, kernel_names(), "The rung (pairs)");
  flags.value("blockSize", "N", "Threads in a block of the tiled kernel (256)",
              [&options](const std::string& text) {
                options.block_size = rungs::parse_whole(text, 1, 1024);
              });
}

void declare_system(Flags& flags, Options& options) {
  Settings& settings = options.settings;
  flags.heading("The system");
  flags.path("input,tipsy", options.input, "A Tipsy file, a text table or a snapshot to resume");
  flags.choice("model", options.start.model, model_names(), "Or a model (shell)");
  flags.whole("numbodies", options.bodies, 1, MostBodies,
              "Its bodies (1024 a multiprocessor; CPU: 4096)");
  flags.whole("seed", options.start.seed, std::uint64_t{0}, ~std::uint64_t{0}, "Its seed (1)");
  flags.real("softening", settings.softening, Sign::NotNegative,
             "Softening length (the model's or file's, else 0)");
  flags.real("G", settings.gravitational_constant, Sign::Positive, "Gravitational constant (1)");
  flags.real("dt", settings.dt, Sign::Positive, "Time step (0.016; a simulation derives one)");
  flags.real("damping", settings.damping, Sign::NotNegative, "Factor on velocities each step (1)");
  flags.choice("integrator", settings.integrator, integrator_names(),
               "(euler; a simulation: leapfrog)");
  flags.choice("refine", settings.refine, switch_names(),
               "Halve steps that change the energy (on if no -dt and no softening)");
}

void declare_runs(Flags& flags, Options& options, bool& benchmark) {
  constexpr std::int64_t One = 1;
  flags.heading("Benchmark and burn-in");
  flags.toggle("benchmark", benchmark, "Time some steps, and check the forces");
  flags.toggle("compare,qatest", options.compare,
               "Check all forces and one step against the reference");
  flags.whole("i", options.iterations, One, MostSteps, "Steps to time (10)");
  flags.value("duration", "10m", "Repeat them so long on each GPU, comparing every bit",
              [&options](const std::string& text) { options.burn_seconds = parse_seconds(text); });
  flags.real("min-rate", options.min_rate, Sign::NotNegative,
             "Fail under X billion interactions a second");

  Outputs& outputs = options.outputs;
  flags.heading("Simulation");
  flags.whole("steps", options.steps, std::int64_t{0}, MostSteps,
              "Take N steps; 0 only reports or converts");
  flags.real("time", options.time, Sign::NotNegative, "Or run for this much simulated time");
  flags.path("output", outputs.state, "Save the last state: .csv, or .tipsy, .bin or .std");
  flags.whole("snapshot-every", outputs.snapshot_every, One, MostSteps,
              "Also save every Nth step, beside it");
  flags.path("log", outputs.log, "Write energies and momenta as CSV");
  flags.whole("log-every", outputs.log_every, One, MostSteps,
              "Steps between its lines (as the snapshots, else 100 lines)");
  flags.toggle("overwrite", outputs.overwrite, "Replace an earlier run's series and log");
}

void declare_view(Flags& flags, ViewOptions& view) {
  flags.heading("Window and pictures");
  flags.choice("preset", view.preset, preset_names(), "What to show (shell)");
  flags.toggle("fullscreen", view.fullscreen, "Fill the screen");
  flags.path("screenshot", view.screenshot, "Save a PNG after -steps, with no window");
  flags.path("frames", view.frames, "Save numbered PNGs of -steps in this folder");
  flags.whole("steps-per-frame", view.steps_per_frame, 1, MostStepsPerFrame, "(1)");
  flags.value("size", "WxH", "Of the window or the pictures (1280x720)",
              [&view](const std::string& text) {
                const auto sides = rungs::split_list(rungs::lowercase(text), 'x');
                if (sides.size() != 2) fail("expected a size such as 1920x1080");
                view.width = rungs::parse_whole(sides[0], 1, 16384);
                view.height = rungs::parse_whole(sides[1], 1, 16384);
              });
  flags.choice("draw", view.look.style, style_names(), "How bodies are drawn (colour)");
  flags.real("point-size", view.look.point_size, Sign::Positive, "Factor on their size (1)");
  flags.real("brightness", view.look.brightness, Sign::Positive, "Factor on their light (1)");
  flags.real("turn", view.turn, Sign::Any, "The camera's angle about z, in degrees");
  flags.real("tilt", view.tilt, Sign::Any, "Its angle from z: 0 is from above, 90 edge on");
  flags.real("zoom", view.zoom, Sign::Positive, "Its nearness (1)");
  flags.toggle("hostcopy", view.host_copy, "Send positions to OpenGL through the host");
}

using FlagNames = std::initializer_list<const char*>;

const char* first_given(const Flags& flags, FlagNames names) {
  for (const char* name : names)
    if (flags.given(name)) return name;
  return nullptr;
}

// A flag that would be without effect is refused: its user expects something of it.
void require_consistent(const Flags& flags, const Options& options, bool benchmark) {
  const auto apart = [&](FlagNames these, FlagNames those) {
    if (first_given(flags, these) != nullptr && first_given(flags, those) != nullptr)
      fail("-{} and -{} do not go together", first_given(flags, these), first_given(flags, those));
  };
  const auto needs = [&](const char* name, bool met, const char* what) {
    if (flags.given(name) && !met) fail("-{} needs {}", name, what);
  };
  apart({"input"}, {"model"});
  apart({"preset"}, {"input", "model"});
  apart({"steps"}, {"time"});
  apart({"devices"}, {"numdevices", "device", "cpu"});
  apart({"benchmark", "duration"}, {"steps", "time", "output", "log", "screenshot", "frames"});
  apart({"screenshot", "frames"}, {"compare", "output", "log"});
  if (options.devices.count > 1) apart({"numdevices"}, {"device", "cpu"});
  needs("min-rate", benchmark || options.burn_seconds, "-benchmark");
  needs("snapshot-every", options.outputs.state.has_value(), "-output, which names the series");
  needs("log-every", options.outputs.log.has_value(), "-log");
  needs("frames", options.steps || options.time, "-steps or -time, to say how many");
  for (const char* name : {"preset", "steps-per-frame", "draw", "point-size", "brightness", "turn",
                           "tilt", "zoom", "hostcopy"})
    needs(name, options.mode == Mode::View, "the window, -screenshot or -frames");
}

Mode mode_of(const Options& options, bool benchmark) {
  if (options.burn_seconds) return Mode::BurnIn;
  if (benchmark) return Mode::Benchmark;
  if (options.view.screenshot || options.view.frames) return Mode::View;
  if (options.steps || options.time || options.outputs.state || options.outputs.log)
    return Mode::Simulation;
  return options.compare ? Mode::Compare : Mode::View;
}

}  // namespace

Names<Model> model_names() {
  return {{"shell", Model::Shell},     {"random", Model::Random}, {"expand", Model::Expand},
          {"plummer", Model::Plummer}, {"galaxy", Model::Galaxy}, {"collision", Model::Collision}};
}

Options parse_options(const rungs::CommandLine& line) {
  Options options;
  bool benchmark = false;
  bool fp64 = false;
  Flags flags(line);
  declare_runs(flags, options, benchmark);
  declare_system(flags, options);
  declare_devices(flags, options);
  flags.toggle("fp64", fp64, "Double precision; -fp64=false overrides a snapshot's");
  declare_view(flags, options.view);
  options.devices.request = flags.parse();

  options.mode = mode_of(options, benchmark);
  require_consistent(flags, options, benchmark);
  if (flags.given("fp64")) options.settings.fp64 = fp64;
  if (options.devices.count == 1)
    options.devices.count.reset();  // Which leaves the choice to -device.
  if (!options.input && !options.view.preset && !flags.given("model"))
    options.view.preset = Preset::Shell;
  return options;
}

}  // namespace nbody
