#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace nbody {

// Runs one job at a time on one lasting thread, which so keeps its OpenMP team between jobs.
class Worker {
 public:
  // Only when the last job is done.
  void start(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    job_ = std::packaged_task<void()>(std::move(job));
    result_ = job_.get_future();
    posted_.notify_one();
  }

  // Throws what the job threw.
  bool done_by(std::chrono::steady_clock::time_point deadline) {
    if (!result_.valid()) return true;
    if (result_.wait_until(deadline) != std::future_status::ready) return false;
    result_.get();
    return true;
  }

 private:
  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [this] { return job_.valid(); })) std::exchange(job_, {})();
  }

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::packaged_task<void()> job_;
  std::future<void> result_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace nbody
