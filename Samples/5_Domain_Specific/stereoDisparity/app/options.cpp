#include "stereoDisparity/app/options.hpp"

#include <rungs/flags.hpp>
#include <rungs/input_file.hpp>

#include "stereoDisparity/app/product_paths.hpp"
#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {
namespace {

constexpr Range ClassicRange = {0, 16};

void declare_files(Flags& flags, Options& options) {
  FramePaths& paths = options.paths;
  flags.heading("Files (with none, the classic run on a bundled pair)");
  flags.path("left", paths.left, "The left image (PNG, JPEG or PNM), or a folder of them");
  flags.path("right", paths.right, "The right image, or a folder of them");
  flags.path("output", paths.products[Disparities], "Disparities, as .pfm or KITTI's 16-bit .png");
  flags.path("picture", paths.products[Picture], "Disparities in colours, as .png");
  flags.path("truth", paths.truth, "True disparities: prints the share of wrong pixels");
  flags.toggle("compare,qatest", options.compare, "Check every pixel against the plain reference");
}

void declare_matching(Flags& flags, Options& options) {
  Settings& settings = options.settings;
  flags.heading("Matching");
  flags.choice<Method>("method", settings.method, {{"sad", Method::Sad}, {"sgm", Method::Sgm}},
                       "Block or semi-global matching (sgm for your own images)");
  flags.whole("min-disparity", options.min_disparity, -MaxSide, MaxSide,
              "The least d in left(x) = right(x - d) (0 beside -max-disparity, else found)");
  flags.whole("max-disparity", options.max_disparity, -MaxSide, MaxSide, "The greatest (found)");

  flags.heading("Block matching");
  flags.whole("window", settings.sad.window, 1, MaxWindow, "The window's side, odd (17)");
  flags.choice<SadKernel>(
      "kernel", settings.sad.kernel,
      {{"textbook", SadKernel::Textbook}, {"running-sums", SadKernel::RunningSums}},
      "The GPU's rung (running-sums)");

  SgmSettings& sgm = settings.sgm;
  const auto help = [](const char* text, int value) { return fmt::format("{} ({})", text, value); };
  flags.heading("Semi-global matching");
  flags.whole("small-penalty,p1", sgm.small_penalty, 0, MaxPenalty,
              help("For a step of one disparity", sgm.small_penalty));
  flags.whole("large-penalty,p2", sgm.large_penalty, 0, MaxPenalty,
              help("For a larger step", sgm.large_penalty));
  flags.whole("uniqueness", sgm.uniqueness, 0, 99,
              help("Percent by which a winner must beat its rivals; 0 is off", sgm.uniqueness));
  flags.value("left-right", "N|off", "Pixels by which the two views may disagree (1)",
              [&sgm](const std::string& text) {
                sgm.left_right.reset();
                if (lowercase(text) != "off") sgm.left_right = parse_whole(text, 0, MaxDisparities);
              });
  flags.whole("speckle", sgm.speckle, 0, MaxSide * MaxSide,
              help("Reject regions of fewer pixels; 0 is off", sgm.speckle));
  flags.choice<bool>("median", sgm.median, {{"on", true}, {"off", false}},
                     "The median filters (on)");
  flags.toggle("keep-holes", sgm.keep_holes, "Leave rejected pixels invalid, not filled");
}

void declare_depth(Flags& flags, Options& options, Calibration& camera) {
  flags.heading("Depth");
  flags.real("focal", camera.focal, Sign::Positive, "The focal length, in pixels");
  flags.real("baseline", camera.baseline, Sign::Positive, "Between the cameras, in depth's unit");
  flags.path("calib", options.calibration_file, "A Middlebury calib.txt, in place of those two");
  flags.path("depth", options.paths.products[Depth], "Depth, as .pfm");
  flags.path("cloud", options.paths.products[Cloud], "A coloured point cloud, as .ply");
}

// A method's flag chooses that method, and is refused beside the other, where it would do nothing.
Method choose_method(const Flags& flags, Method named, Method usual) {
  std::optional<Method> method;
  std::string chosen_by;
  const auto choose = [&](Method wanted, const std::string& flag) {
    if (method && method != wanted)
      fail("-{} is for -method={}, and does not go with -{}", flag, name_of(wanted), chosen_by);
    if (!method) chosen_by = flag;
    method = wanted;
  };
  if (flags.given("method")) choose(named, fmt::format("method={}", name_of(named)));
  for (const char* flag : {"window", "kernel"})
    if (flags.given(flag)) choose(Method::Sad, flag);
  for (const char* flag : {"small-penalty", "large-penalty", "uniqueness", "left-right", "speckle",
                           "median", "keep-holes"})
    if (flags.given(flag)) choose(Method::Sgm, flag);
  return method.value_or(usual);
}

void use_bundled_pair(Options& options) {
  const Path data = program_folder() / "data";
  options.paths.left = data / "stereo.im0.640x533.ppm";
  options.paths.right = data / "stereo.im1.640x533.ppm";
  if (options.paths.truth.empty()) options.paths.truth = data / "stereo.truth.640x533.pfm";
  if (!options.max_disparity) options.max_disparity = ClassicRange.max;
  options.compare = true;
}

void choose_calibration(Options& options, const Calibration& camera) {
  const bool typed = camera.focal > 0 || camera.baseline > 0;
  if (typed && !options.calibration_file.empty())
    fail("give either -calib, or -focal and -baseline");
  if (typed && (camera.focal == 0 || camera.baseline == 0))
    fail("-focal and -baseline go together");
  if (typed) options.calibration = camera;
  if (!options.calibration_file.empty())
    options.calibration = read_calibration(options.calibration_file);
  for (const Product product : {Depth, Cloud})
    if (!options.calibration && !options.paths.products[product].empty())
      fail("-{} needs -focal and -baseline, or -calib", ProductFlags[product]);
}

}  // namespace

Options parse_options(const CommandLine& line) {
  Options options;
  Calibration camera;
  Flags flags(line);
  declare_files(flags, options);
  declare_matching(flags, options);
  declare_depth(flags, options, camera);
  options.device = flags.parse();

  FramePaths& paths = options.paths;
  if (paths.left.empty() != paths.right.empty()) fail("-left and -right go together");
  const bool bundled = paths.left.empty();
  if (bundled) use_bundled_pair(options);
  options.sequence = is_directory(paths.left) || is_directory(paths.right);
  choose_calibration(options, camera);

  Settings& settings = options.settings;
  settings.method = choose_method(flags, settings.method, bundled ? Method::Sad : Method::Sgm);
  if (!options.min_disparity && options.max_disparity >= 0) options.min_disparity = 0;
  if (options.min_disparity && options.max_disparity)
    settings.range = {*options.min_disparity, *options.max_disparity};
  validate({1, 1, settings});

  const bool result_named = paths.products != ProductPaths{};
  options.classic = settings.method == Method::Sad && settings.sad.window == SadSettings().window &&
                    settings.range == ClassicRange && !options.sequence &&
                    (bundled || !result_named);
  options.compare |= options.classic;
  settle_product_paths(options, !bundled && !result_named);
  return options;
}

}  // namespace rungs::stereo
