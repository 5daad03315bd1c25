// Owners of OpenGL objects. Each needs its context to be current for as long as it lives.
#pragma once

#include <GL/glew.h>

#include <string>
#include <utility>

namespace nbody::gl {

enum class Kind { Buffer, Texture, Framebuffer, VertexArray, Program };

class Object {
 public:
  explicit Object(Kind kind);
  Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&&) = delete;
  ~Object();

  operator GLuint() const { return name_; }

 private:
  Kind kind_;
  GLuint name_ = 0;
};

class Program {
 public:
  Program(const char* vertex_shader, const char* fragment_shader);

  void use() const { glUseProgram(program_); }
  GLint operator[](const char* uniform) const { return glGetUniformLocation(program_, uniform); }

 private:
  Object program_{Kind::Program};
};

// A texture that can be drawn into.
class Target {
 public:
  Target(int width, int height, GLenum format);

  int width() const { return width_; }
  int height() const { return height_; }
  void draw_into() const;
  void sample_as(int unit) const;
  void read_from() const { glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_); }

 private:
  int width_;
  int height_;
  Object texture_{Kind::Texture};
  Object framebuffer_{Kind::Framebuffer};
};

// Call it once a context is current. Returns the name of what draws.
std::string load_functions();

// Fails if any call has since the last check.
void check(const char* doing);

}  // namespace nbody::gl
