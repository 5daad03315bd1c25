#pragma once

#include <atomic>
#include <csignal>

namespace rungs {

// While one exists, Ctrl-C and SIGTERM ask the job to stop instead of killing it. A second Ctrl-C
// still kills. SIGTERM stays a request, as schedulers send it to a process and its group alike.
class Interrupt {
 public:
  Interrupt() {
    requested_ = false;
    struct sigaction action = {};
    action.sa_handler = [](int /*signal*/) { requested_ = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, &old_terminate_);
    action.sa_flags |= SA_RESETHAND;
    sigaction(SIGINT, &action, &old_interrupt_);
  }
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt() {
    sigaction(SIGTERM, &old_terminate_, nullptr);
    sigaction(SIGINT, &old_interrupt_, nullptr);
  }

  bool requested() const { return requested_; }

 private:
  static inline std::atomic<bool> requested_;  // A signal handler can reach nothing but a static.
  struct sigaction old_terminate_ = {};
  struct sigaction old_interrupt_ = {};
};

}  // namespace rungs
