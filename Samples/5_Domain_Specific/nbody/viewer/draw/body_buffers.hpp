#pragma once

#include <memory>
#include <string>

#include "nbody/viewer/draw/gl.hpp"
#include "nbody/viewer/show/system.hpp"

struct cudaGraphicsResource;

namespace nbody {

// The bodies as OpenGL holds them. Where it can, CUDA writes their positions straight into
// OpenGL's buffer; elsewhere they are copied through the host.
class BodyBuffers {
 public:
  BodyBuffers(int count, const SolverConfig& config, bool host_copy);

  // Call it for each new show, before its positions.
  void load_lights(const Show& show);
  void load_positions(Solver& solver);
  void draw() const;

  int count() const { return count_; }
  double length_unit() const { return length_unit_; }  // Of the positions, in the user's units.
  bool shared() const { return resource_ != nullptr; }
  const std::string& why_not_shared() const { return why_not_shared_; }

 private:
  void share();
  void write_shared(Solver& solver);
  void write_through_host(Solver& solver);

  int count_;
  int gpu_;
  double length_unit_ = 1;
  gl::Object positions_{gl::Kind::Buffer};
  gl::Object lights_{gl::Kind::Buffer};
  gl::Object layout_{gl::Kind::VertexArray};
  std::shared_ptr<cudaGraphicsResource> resource_;  // Unregistered before its buffer is deleted.
  std::shared_ptr<Point<float>> host_points_;
  std::string why_not_shared_;
};

}  // namespace nbody
