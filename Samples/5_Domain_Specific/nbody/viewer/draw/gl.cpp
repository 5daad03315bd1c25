#include "nbody/viewer/draw/gl.hpp"

#include <array>
#include <rungs/fail.hpp>

namespace nbody::gl {

Object::Object(Kind kind) : kind_(kind) {
  if (kind == Kind::Buffer) glGenBuffers(1, &name_);
  if (kind == Kind::Texture) glGenTextures(1, &name_);
  if (kind == Kind::Framebuffer) glGenFramebuffers(1, &name_);
  if (kind == Kind::VertexArray) glGenVertexArrays(1, &name_);
  if (kind == Kind::Program) name_ = glCreateProgram();
}

Object::~Object() {
  if (kind_ == Kind::Buffer) glDeleteBuffers(1, &name_);
  if (kind_ == Kind::Texture) glDeleteTextures(1, &name_);
  if (kind_ == Kind::Framebuffer) glDeleteFramebuffers(1, &name_);
  if (kind_ == Kind::VertexArray) glDeleteVertexArrays(1, &name_);
  if (kind_ == Kind::Program) glDeleteProgram(name_);
}

Program::Program(const char* vertex_shader, const char* fragment_shader) {
  std::array<char, 2048> log{};
  GLint good = 0;
  for (const auto& [stage, source] : {std::pair{GL_VERTEX_SHADER, vertex_shader},
                                      std::pair{GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(stage);
    const std::array sources{"#version 330 core\n", source};
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &good);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program_, shader);
    glDeleteShader(shader);  // It goes when the program does.
    if (good == 0) rungs::fail("OpenGL cannot compile a shader: {}", log.data());
  }
  glLinkProgram(program_);
  glGetProgramiv(program_, GL_LINK_STATUS, &good);
  glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
  if (good == 0) rungs::fail("OpenGL cannot link the shaders: {}", log.data());
}

Target::Target(int width, int height, GLenum format) : width_(width), height_(height) {
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  if (glGetError() != GL_NO_ERROR ||
      glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    rungs::fail("OpenGL cannot make a picture of {}x{}.\nTry a smaller -size.", width, height);
}

void Target::draw_into() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, width_, height_);
}

void Target::sample_as(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture_);
}

std::string load_functions() {
  glewExperimental = GL_TRUE;
  // Under EGL, GLEW loads OpenGL's functions and then complains that there is no X display.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || !GLEW_VERSION_3_3)
    rungs::fail("the driver does not offer OpenGL 3.3");
  glGetError();  // GLEW asks for the extensions in a way that a core profile refuses.
  return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void check(const char* doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY)
    rungs::fail("OpenGL ran out of memory while {}.\nTry fewer bodies or a smaller -size.", doing);
  if (error != GL_NO_ERROR) rungs::fail("OpenGL failed while {}: error {:#x}", doing, error);
}

}  // namespace nbody::gl
