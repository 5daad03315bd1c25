// Each worker takes a frame from its files to its products, so some decode and some write while
// one has the GPU. On the CPU each has a matcher of its own.
#include <omp.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <future>
#include <mutex>
#include <rungs/choose_device.hpp>
#include <rungs/interrupt.hpp>
#include <rungs/progress.hpp>
#include <set>

#include "stereoDisparity/app/engine.hpp"
#include "stereoDisparity/app/frame_list.hpp"
#include "stereoDisparity/app/outputs.hpp"
#include "stereoDisparity/app/runs.hpp"
#include "stereoDisparity/app/summary.hpp"

namespace rungs::stereo {
namespace {

constexpr int MaxWorkers = 16;  // Each holds a frame in memory.

struct Outcome {
  bool finished = false;
  std::string error;
  std::vector<std::string> warnings;
  Range range;
  Score score;
};

Outcome process(const FramePaths& paths, const Options& options, Engine& engine) {
  Outcome outcome;
  try {
    if (paths.left.empty()) fail("{} has no left image", paths.right.string());
    if (paths.right.empty()) fail("{} has no right image", paths.left.string());
    const LoadedFrame frame = load_frame(paths, options);
    outcome.warnings = frame.warnings;
    outcome.range = frame.settings.range;
    Outputs outputs(paths, options);
    const Map map = engine.match(frame.pair, frame.settings, nullptr);
    if (options.compare) require_same(map, reference_map(frame.pair, frame.settings));
    if (frame.truth) outcome.score = score(map, *frame.truth);
    outputs.write(frame, map);
    outcome.finished = true;
  } catch (const std::exception& exception) {
    outcome.error = exception.what();
  }
  return outcome;
}

// Adds up the frames as they finish, and tells the user of trouble at once.
class Tally {
 public:
  Tally(Report& report, std::size_t frames) : report_(report), frames_(frames) {
    progress_.emplace("Matching");
  }

  void add(const std::string& name, const Outcome& outcome) {
    const std::lock_guard lock(turn_);
    for (const std::string& warning : outcome.warnings)
      if (warned_.insert(warning).second) tell(name, warning);
    if (outcome.finished) {
      range_ = finished_++ == 0 ? outcome.range
                                : Range{std::min(range_.min, outcome.range.min),
                                        std::max(range_.max, outcome.range.max)};
      score_.known += outcome.score.known;
      score_.wrong += outcome.score.wrong;
    } else {
      failed_.push_back(name);
      tell(name, outcome.error);
    }
    if (progress_) progress_->show(static_cast<double>(finished_ + failed_.size()) / frames_);
  }

  void conclude(double ms, const ProductPaths& products) {
    progress_.reset();
    std::ranges::sort(failed_);
    report_["frames"] = frames_;
    report_["finished_frames"] = finished_;
    report_["failed_frames"] = failed_;
    report_.line("Frames              : {} of {} in {:.2f} s", finished_, frames_, ms / 1e3);
    if (finished_ > 0) {
      report_["min_disparity"] = range_.min;
      report_["max_disparity"] = range_.max;
      report_["time_ms"] = ms / finished_;
      report_.line("Time for each       : {:.2f} (ms), from files to files", ms / finished_);
      report_.line("Disparities         : [{}:{}]", range_.min, range_.max);
      if (score_.known > 0) report_score(report_, score_);
      report_products(report_, products);
    }
    if (finished_ + failed_.size() < frames_)
      fail("interrupted after {} of {} frames", finished_, frames_);
    if (!failed_.empty())
      fail("{} of {} frames failed, among them {}", failed_.size(), frames_, failed_.front());
  }

 private:
  void tell(const std::string& name, const std::string& text) const {
    if (isatty(STDERR_FILENO) != 0) std::fputs("\r\033[K", stderr);  // Wipes the progress bar.
    report_.note(fmt::format("frame {}: {}", name, text));
  }

  Report& report_;
  std::size_t frames_;
  std::mutex turn_;
  std::optional<Progress> progress_;
  std::size_t finished_ = 0;
  std::vector<std::string> failed_;
  std::set<std::string> warned_;
  Range range_;
  Score score_;
};

void make_folders(const ProductPaths& patterns) {
  for (const Path& pattern : patterns) {
    std::error_code error;
    if (pattern.has_parent_path()) create_directories(pattern.parent_path(), error);
    if (error)
      fail("cannot make the folder {}: {}", pattern.parent_path().string(), error.message());
  }
}

}  // namespace

void run_sequence(const Options& options, Report& report) {
  const std::vector<ListedFrame> frames = list_frames(options.paths);
  const Device device = choose_device(options.device);
  report_device(report, device, options);
  make_folders(options.paths.products);

  const int threads = omp_get_max_threads();
  const int count = std::min<std::size_t>(std::min(threads, MaxWorkers), frames.size());
  const std::shared_ptr<Engine> gpu = device.is_gpu() ? make_engine(device) : nullptr;
  const Interrupt interrupt;
  const Stopwatch watch;
  Tally tally(report, frames.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    omp_set_num_threads(threads / count);
    const std::shared_ptr<Engine> engine = gpu ? gpu : make_engine(device);
    for (std::size_t n = next++; n < frames.size() && !interrupt.requested(); n = next++)
      tally.add(frames[n].name, process(frames[n].paths, options, *engine));
  };
  std::vector<std::future<void>> workers(count);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  tally.conclude(watch.ms(), options.paths.products);
}

}  // namespace rungs::stereo
