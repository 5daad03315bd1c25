#include "nbody/viewer/window/window.hpp"

#include <GL/freeglut.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <rungs/fail.hpp>
#include <utility>

// Xlib takes the name Window for itself, though only outside our namespace.
#include <GL/glx.h>
#include <X11/Xlib.h>

namespace nbody {
namespace {

constexpr const char* WithoutWindow =
    "With no window, -benchmark times the simulation and -screenshot=FILE.png draws it.";

// Left to itself, GLUT would print and exit.
void throw_glut_error(const char* format, va_list arguments) {
  std::array<char, 512> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  rungs::fail("cannot open an OpenGL 3.3 window: {}\n{}", text.data(), WithoutWindow);
}

}  // namespace

std::shared_ptr<void> Window::require_display() {
  Display* display = XOpenDisplay(nullptr);
  const std::string name = XDisplayName(nullptr);
  if (display == nullptr)
    rungs::fail("there is no display to open a window on ({}).\n{}",
                name.empty() ? "DISPLAY is not set" : "DISPLAY is " + name, WithoutWindow);
  return std::shared_ptr<Display>(display, XCloseDisplay);
}

Window::Window(int width, int height, bool fullscreen) : width_(width), height_(height) {
  std::string name = "nbody";
  int words = 1;
  std::array<char*, 2> line{name.data(), nullptr};
  glutInitErrorFunc(throw_glut_error);
  glutInit(&words, line.data());
  glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_CONTINUE_EXECUTION);
  glutInitContextVersion(3, 3);
  glutInitContextProfile(GLUT_CORE_PROFILE);
  glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
  glutInitWindowSize(width, height);
  // So that a refused context reaches GLUT's error, where Xlib's own handler would exit.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  id_ = glutCreateWindow(name.c_str());
  glutSetWindowData(this);
  if (fullscreen) glutFullScreen();

  using Kind = Input::Kind;
  const auto on_move = [](int x, int y) { current().inputs_.push_back({Kind::Move, x, y}); };
  glutMotionFunc(on_move);
  glutPassiveMotionFunc(on_move);
  glutMouseFunc(on_button);
  glutMouseWheelFunc([](int /*wheel*/, int notches, int x, int y) {
    current().inputs_.push_back({.kind = Kind::Wheel, .x = x, .y = y, .notches = notches});
  });
  glutKeyboardFunc([](unsigned char key, int x, int y) {
    current().inputs_.push_back({Kind::Key, x, y, static_cast<char>(key)});
  });
  glutDisplayFunc([] {});  // The program's loop draws.
  glutCloseFunc([] {
    current().id_ = 0;
    if (current().on_close_) current().on_close_();
  });
}

Window::~Window() { glutExit(); }

Window& Window::current() { return *static_cast<Window*>(glutGetWindowData()); }

void Window::on_button(int button, int state, int x, int y) {
  // With more buttons than GLUT's three, X reports the wheel as the fourth and fifth.
  if ((button == 3 || button == 4) && state == GLUT_DOWN)
    current().inputs_.push_back(
        {.kind = Input::Kind::Wheel, .x = x, .y = y, .notches = button == 3 ? 1 : -1});
  if (button > GLUT_RIGHT_BUTTON) return;
  current().inputs_.push_back(
      {.kind = state == GLUT_DOWN ? Input::Kind::Press : Input::Kind::Release,
       .x = x,
       .y = y,
       .button = static_cast<Input::Button>(button),
       .shift = (glutGetModifiers() & GLUT_ACTIVE_SHIFT) != 0,
       .control = (glutGetModifiers() & GLUT_ACTIVE_CTRL) != 0});
}

bool Window::poll(const std::function<void()>& on_close) {
  on_close_ = on_close;
  glutMainLoopEvent();
  on_close_ = nullptr;
  // GLUT hears when it is asked to close the window, but not when another program destroys it.
  XWindowAttributes now;
  if (id_ == 0 || XGetWindowAttributes(glXGetCurrentDisplay(), glXGetCurrentDrawable(), &now) == 0)
    return false;
  width_ = now.width;
  height_ = now.height;
  return true;
}

std::vector<Input> Window::take_inputs() {
  auto end = std::ranges::find_if(inputs_, [](const Input& input) {
    return input.kind == Input::Kind::Press || input.kind == Input::Kind::Release;
  });
  if (end == inputs_.begin() && !inputs_.empty()) ++end;
  std::vector<Input> taken(inputs_.begin(), end);
  inputs_.erase(inputs_.begin(), end);
  return taken;
}

void Window::swap() const { glutSwapBuffers(); }

void Window::set_title(const std::string& title) {
  if (title != std::exchange(title_, title)) glutSetWindowTitle(title.c_str());
}

}  // namespace nbody
