// Matches pairs that are in host memory, on either kind of device.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <rungs/device.hpp>

#include "stereoDisparity/io/maps.hpp"
#include "stereoDisparity/io/pair.hpp"

namespace rungs::stereo {

struct Timing {
  double ms = 0;  // Warm, with the pair already on the device.
  std::optional<double> with_copies_ms = {};
  std::size_t device_bytes = 0;
};

class Engine {
 public:
  virtual ~Engine() = default;
  // Threads may call this at once, and take turns. With `timing`, a quick match is repeated.
  virtual Map match(const Pair& pair, const Settings& settings, Timing* timing) = 0;
};

std::unique_ptr<Engine> make_engine(const Device& device);
std::unique_ptr<Engine> make_gpu_engine(const Device& gpu);

// The median of several timings, or the only one if that is slow enough to be steady.
double typical_ms(const std::function<double()>& time_once);

}  // namespace rungs::stereo
