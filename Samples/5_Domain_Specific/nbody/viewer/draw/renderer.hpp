#pragma once

#include <cstdint>
#include <vector>

#include "nbody/viewer/draw/body_buffers.hpp"
#include "nbody/viewer/options.hpp"

namespace nbody {

// Draws pictures of one size into a texture of its own, for a window or for a file.
class Renderer {
 public:
  Renderer(int width, int height, int bodies);

  void draw(const BodyBuffers& bodies, const Camera& camera, const Look& look) const;

  int width() const { return picture_.width(); }
  int height() const { return picture_.height(); }
  void copy_to_window() const;
  std::vector<std::uint8_t> read_pixels() const;  // RGB, from the top row down.

 private:
  void add_up_light(const BodyBuffers& bodies, const Camera& camera, const Look& look) const;
  void spread_glow(int bodies) const;
  void blur(const gl::Target& from, const gl::Target& to, double reach, double weight) const;
  void map_tones(Style style) const;

  gl::Program body_program_;
  gl::Program blur_program_;
  gl::Program tone_program_;
  gl::Object no_vertices_{gl::Kind::VertexArray};
  gl::Target light_;
  gl::Target picture_;
  std::vector<gl::Target> glow_;  // A quarter of the picture's size, an eighth, and so on.
};

}  // namespace nbody
