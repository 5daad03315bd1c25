#pragma once

namespace nbody {

// An OpenGL 3.3 context with no window and no display server, current while this exists.
class HeadlessContext {
 public:
  // On the GPU that CUDA knows by this number if it can draw, else on the first device that can.
  explicit HeadlessContext(int gpu);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
};

}  // namespace nbody
