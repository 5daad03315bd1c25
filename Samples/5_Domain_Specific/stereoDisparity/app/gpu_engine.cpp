#include <algorithm>
#include <mutex>
#include <rungs/choose_device.hpp>
#include <rungs/cuda.hpp>
#include <utility>

#include "stereoDisparity/app/engine.hpp"
#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {
namespace {

class GpuEngine final : public Engine {
 public:
  explicit GpuEngine(Device gpu) : gpu_(std::move(gpu)) {}

  Map match(const Pair& pair, const Settings& settings, Timing* timing) override {
    const Job job{pair.left.width, pair.left.height, settings};
    Map map{job.width, job.height, std::vector<float>(job.pixels())};
    const std::lock_guard lock(turn_);
    use_gpu(gpu_);
    prepare(job, pair.left.samples());
    enqueue_with_copies(pair.left.view(), pair.right.view(), map.values.data());
    stream_.wait();
    if (timing != nullptr) *timing = measure(pair);
    return map;
  }

 private:
  void prepare(const Job& job, std::size_t samples) {
    if (matcher_)
      matcher_->configure(job.width, job.height, job.settings);
    else
      matcher_ = std::make_unique<GpuMatcher>(job.width, job.height, job.settings);
    if (samples <= left_.size() && job.pixels() <= disparities_.size()) return;
    left_ = {};
    right_ = {};
    disparities_ = {};
    require_device_memory(2 * samples + sizeof(float) * job.pixels(),
                          "holding the images and the map");
    disparities_ = Buffer<float>(job.pixels());
    right_ = Buffer<std::uint8_t>(samples);
    left_ = Buffer<std::uint8_t>(samples);
  }

  void enqueue_match(ImageView left, ImageView right) {
    left.pixels = left_.data();
    right.pixels = right_.data();
    matcher_->match(left, right, disparities_.data(), stream_);
  }

  void enqueue_with_copies(const ImageView& left, const ImageView& right, float* disparities) {
    const std::size_t pixels = static_cast<std::size_t>(left.width) * left.height;
    copy_async(left_.data(), left.pixels, pixels * left.channels, stream_);
    copy_async(right_.data(), right.pixels, pixels * right.channels, stream_);
    enqueue_match(left, right);
    copy_async(disparities, disparities_.data(), pixels, stream_);
  }

  Timing measure(const Pair& pair) {
    ImageView left = pair.left.view();
    ImageView right = pair.right.view();
    Timing timing;
    timing.device_bytes =
        matcher_->memory_bytes() + left_.bytes() + right_.bytes() + disparities_.bytes();
    const auto time_batch = [&](int batch) {
      const auto enqueue = [&] {
        for (int i = 0; i < batch; ++i) enqueue_match(left, right);
      };
      return gpu_time_ms(stream_, enqueue) / batch;
    };
    // Events add some microseconds, so quick matches are timed in batches of up to a millisecond.
    timing.ms = time_batch(1);
    const int batch = static_cast<int>(std::clamp(1 / timing.ms, 1.0, 50.0));
    timing.ms = typical_ms([&] { return time_batch(batch); });

    // A program that streams frames would keep them in pinned memory, so this does too.
    const std::size_t samples = pair.left.samples();
    const Buffer<std::uint8_t> images(2 * samples, Memory::MappedHost);
    const Buffer<float> map(samples / left.channels, Memory::MappedHost);
    std::copy_n(std::exchange(left.pixels, images.data()), samples, images.data());
    std::copy_n(std::exchange(right.pixels, images.data() + samples), samples,
                images.data() + samples);
    timing.with_copies_ms = typical_ms([&] {
      return gpu_time_ms(stream_, [&] { enqueue_with_copies(left, right, map.data()); });
    });
    return timing;
  }

  Device gpu_;
  std::mutex turn_;
  Stream stream_;
  std::unique_ptr<GpuMatcher> matcher_;
  Buffer<std::uint8_t> left_;
  Buffer<std::uint8_t> right_;
  Buffer<float> disparities_;
};

}  // namespace

std::unique_ptr<Engine> make_gpu_engine(const Device& gpu) {
  use_gpu(gpu);
  return std::make_unique<GpuEngine>(gpu);
}

}  // namespace rungs::stereo
