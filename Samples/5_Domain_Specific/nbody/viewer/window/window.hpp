#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace nbody {

struct Input {
  enum class Kind { Key, Press, Release, Move, Wheel };
  enum class Button { Left, Middle, Right };

  Kind kind = Kind::Move;
  int x = 0;  // The pointer, in pixels from the top left.
  int y = 0;
  char key = 0;
  Button button = Button::Left;
  bool shift = false;
  bool control = false;
  int notches = 0;  // Of the wheel, away from the user.
};

// A GLUT window whose OpenGL 3.3 context is current. It queues its input for the program's loop.
class Window {
 public:
  Window(int width, int height, bool fullscreen);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Fails, naming what works without one, if there is no display. Keep the connection that it
  // returns: an X server with no client left resets, and meanwhile would refuse the window.
  [[nodiscard]] static std::shared_ptr<void> require_display();

  // Gathers input. If the user closes the window, `on_close` is called while the context is still
  // there to free things in, and the answer is false.
  bool poll(const std::function<void()>& on_close);

  // One frame's worth. A press or a release comes alone, as the panel looks at the mouse once a
  // frame and would miss a quick click, or where a quick drag ended.
  std::vector<Input> take_inputs();

  int width() const { return width_; }
  int height() const { return height_; }
  void set_title(const std::string& title);
  void swap() const;

 private:
  static Window& current();
  static void on_button(int button, int state, int x, int y);

  int width_;
  int height_;
  int id_ = 0;  // 0 once it is closed.
  std::string title_;
  std::vector<Input> inputs_;
  std::function<void()> on_close_;
};

}  // namespace nbody
