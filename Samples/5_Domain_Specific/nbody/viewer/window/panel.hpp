#pragma once

#include <string>
#include <vector>

#include "nbody/viewer/window/controls.hpp"

namespace nbody {

// The rates, the sliders and the list of keys, drawn by Dear ImGui over the picture.
class Panel {
 public:
  Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

  // Returns whether the input is the panel's own. It can take one press or release per frame.
  bool take(const Input& input);

  // The sliders range about the show's `own` parameters, and `size`, its radius.
  void draw(Controls& controls, const Parameters& own, double size,
            const std::vector<std::string>& lines, int width, int height);

 private:
  struct Area {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
  };

  Area area_;
  bool held_ = false;  // A press began here.
  rungs::Stopwatch since_drawn_;
};

}  // namespace nbody
