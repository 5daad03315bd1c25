#include "stereoDisparity/app/engine.hpp"

#include <mutex>
#include <rungs/host_memory.hpp>
#include <rungs/timing.hpp>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {
namespace {

class CpuEngine final : public Engine {
 public:
  Map match(const Pair& pair, const Settings& settings, Timing* timing) override {
    const std::lock_guard lock(turn_);
    const Job job{pair.left.width, pair.left.height, settings};
    if (!matcher_ || job != job_) {
      require_host_memory(2 * pair.left.samples() + sizeof(float) * job.pixels(), describe(job));
      matcher_.reset();
      matcher_ = std::make_unique<CpuMatcher>(job.width, job.height, settings);
      job_ = job;
    }
    Map map{job.width, job.height, std::vector<float>(job.pixels())};
    const auto time_once = [&] {
      const Stopwatch watch;
      matcher_->match(pair.left.view(), pair.right.view(), map.values.data());
      return watch.ms();
    };
    if (timing != nullptr)
      timing->ms = typical_ms(time_once);
    else
      time_once();
    return map;
  }

 private:
  std::mutex turn_;
  Job job_;
  std::unique_ptr<CpuMatcher> matcher_;
};

}  // namespace

std::unique_ptr<Engine> make_engine([[maybe_unused]] const Device& device) {
#if RUNGS_HAVE_CUDA
  if (device.is_gpu()) return make_gpu_engine(device);
#endif
  return std::make_unique<CpuEngine>();
}

double typical_ms(const std::function<double()>& time_once) {
  constexpr std::size_t MostRuns = 9;
  constexpr double BudgetMs = 10;
  const Stopwatch watch;
  std::vector<double> times = {time_once()};
  while (times.size() < MostRuns && watch.ms() < BudgetMs) times.push_back(time_once());
  if (times.size() > 1) times.erase(times.begin());  // It met cold caches.
  return spread_of(times).median;
}

}  // namespace rungs::stereo
