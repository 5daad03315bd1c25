#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <rungs/timing.hpp>
#include <string>
#include <utility>

namespace rungs {

// A bar with the time left. It draws on stderr, only on a terminal, and only once a job is slow.
class Progress {
 public:
  explicit Progress(std::string label) : label_(std::move(label)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (drawn_at_ > 0) std::fputs("\r\033[K", stderr);
  }

  void show(double fraction_done) {
    constexpr int Width = 30;
    const double now = watch_.seconds();
    if (!terminal_ || now < drawn_at_ + 0.25 || !(fraction_done > 0)) return;
    drawn_at_ = now;
    const double done = std::min(fraction_done, 1.0);
    const auto left = static_cast<long>(std::min(now * (1 - done) / done, 1e9));
    fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%, {}:{:02}:{:02} left\033[K", label_,
               std::string(static_cast<int>(done * Width), '#'), Width, 100 * done, left / 3600,
               left / 60 % 60, left % 60);
  }

 private:
  std::string label_;
  Stopwatch watch_;
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  double drawn_at_ = 0;
};

}  // namespace rungs
