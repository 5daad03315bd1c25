#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include "nbody/viewer/draw/body_buffers.hpp"
#include "nbody/viewer/window/controls.hpp"
#include "nbody/viewer/window/worker.hpp"

namespace nbody {

// Runs the show on a thread of its own, so that the window answers however slow a step is. The two
// threads take turns with the solver: between jobs, the window's takes the positions.
class Engine {
 public:
  // Of the positions last handed over.
  struct Shown {
    std::string name;
    Parameters own;
    double size = 1;
    std::int64_t steps = 0;
    double time = 0;
    bool fp64 = false;
    double step_ms = 0;  // On the device.
  };

  Engine(const Programme& programme, std::unique_ptr<System> system);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() { abandon_ = true; }

  // If the job under way ends by the deadline, hands its positions to `bodies` and starts on what
  // the controls now ask for. Returns whether the positions changed.
  bool update(Controls& controls, BodyBuffers& bodies,
              std::chrono::steady_clock::time_point deadline);

  const Shown& shown() const { return shown_; }

  // Why the last show had to start again, once.
  std::string take_mishap() { return std::exchange(mishap_, {}); }

 private:
  bool wait_for_job(Controls& controls, std::chrono::steady_clock::time_point deadline);
  bool hand_over(Controls& controls, BodyBuffers& bodies);
  void start_job(Controls& controls);
  void advance(std::int64_t steps);

  const Programme& programme_;
  Shown shown_;
  std::string mishap_;
  std::atomic<bool> abandon_ = false;

  // The worker's while a job runs.
  std::unique_ptr<System> system_;
  bool started_ = true;  // A new show, not yet handed over.
  bool moved_ = false;
  double step_ms_ = 0;
  std::optional<Camera> fitted_;

  Worker worker_;  // Last, so that it stops before the rest goes.
};

}  // namespace nbody
