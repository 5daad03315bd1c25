#include <future>
#include <nlohmann/json.hpp>
#include <rungs/choose_device.hpp>

#include "stereoDisparity/app/engine.hpp"
#include "stereoDisparity/app/outputs.hpp"
#include "stereoDisparity/app/runs.hpp"
#include "stereoDisparity/app/summary.hpp"

namespace rungs::stereo {
namespace {

void report_job(Report& report, const LoadedFrame& frame, bool classic) {
  const Image& image = frame.pair.left;
  const Settings& settings = frame.settings;
  const Range range = settings.range;
  report["width"] = image.width;
  report["height"] = image.height;
  report["min_disparity"] = range.min;
  report["max_disparity"] = range.max;
  if (frame.range_was_found) report["looks_swapped"] = frame.looks_swapped;
  const Range shown = classic ? Range{-range.max, -range.min} : range;
  report.line("Input Size  [{}x{}], {}, Disparities [{}:{}]{}", image.width, image.height,
              settings.method == Method::Sad
                  ? fmt::format("Kernel size [{0}x{0}]", settings.sad.window)
                  : "Semi-global matching",
              shown.min, shown.max, frame.range_was_found ? " (found by a coarse pass)" : "");
  for (const std::string& warning : frame.warnings) report.note(warning);
}

void report_speed(Report& report, const Timing& timing, const Map& map, bool on_gpu) {
  report["time_ms"] = timing.ms;
  report.line("{} processing time : {:.4f} (ms)", on_gpu ? "GPU" : "CPU", timing.ms);
  report.line("Pixel throughput    : {:.3f} Mpixels/sec", map.values.size() / timing.ms / 1e3);
}

void report_gpu_costs(Report& report, const Timing& timing) {
  if (!timing.with_copies_ms) return;
  report["time_with_copies_ms"] = *timing.with_copies_ms;
  report["device_bytes"] = timing.device_bytes;
  report.line("Time with copies    : {:.4f} (ms)", *timing.with_copies_ms);
}

void write_classic(Report& report, const char* side, const Map& map, const FramePaths& paths) {
  OutputFile file(fmt::format("output_{}.pgm", side), {paths.left, paths.right});
  write_classic_pgm(file, map);
  file.commit();
  report.line("{0} Checksum = {1}, {0} image: <{2}>", side, classic_checksum(map),
              file.path().string());
}

}  // namespace

void run_one_pair(const Options& options, Report& report) {
  // CUDA takes longer to start than most pairs take to load.
  std::future<Device> starting = std::async(std::launch::async, choose_device, options.device);
  const LoadedFrame frame = load_frame(options.paths, options);
  const Device device = starting.get();
  report_device(report, device, options);
  report_job(report, frame, options.classic);

  Outputs outputs(options.paths, options);
  Timing timing;
  const Map map = make_engine(device)->match(frame.pair, frame.settings, &timing);
  report_speed(report, timing, map, device.is_gpu() || options.classic);
  if (frame.settings.method == Method::Sad) report["checksum"] = classic_checksum(map);

  if (options.compare) {
    const Map reference = reference_map(frame.pair, frame.settings);
    if (options.classic) {
      write_classic(report, "GPU", map, options.paths);
      write_classic(report, "CPU", reference, options.paths);
    }
    require_same(map, reference);
    report["compared"] = true;
    report.line("Every pixel equals the reference's");
  }
  report_gpu_costs(report, timing);
  if (frame.truth) report_score(report, score(map, *frame.truth));
  outputs.write(frame, map);
  report_products(report, options.paths.products);
}

}  // namespace rungs::stereo
