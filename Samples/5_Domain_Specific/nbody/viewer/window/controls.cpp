#include "nbody/viewer/window/controls.hpp"

#include <cctype>

namespace nbody {

Controls::Controls(const Programme& programme, const ViewOptions& view, bool fp64)
    : show(programme.first()),
      tuning(programme.flags()),
      fp64(fp64),
      steps_per_frame(view.steps_per_frame),
      look(view.look),
      shows_(programme.size()),
      flags_(programme.flags()) {}

void Controls::press(char key) {
  constexpr char Escape = 27;
  switch (std::tolower(key & 0xff)) {
    case ' ':
      paused = !paused;
      break;
    case 'q':
    case Escape:
      quit = true;
      break;
    case '\r':
      fp64 = !fp64;
      break;
    case '`':
      panel_open = !panel_open;
      break;
    case 'g':
      as_flops = !as_flops;
      break;
    case 'p':
      look.style = static_cast<Style>((static_cast<int>(look.style) + 1) % style_names().size());
      break;
    case 'c':
      cycling = !cycling;
      since_switch_ = {};
      break;
    case '[':
      switch_show(-1);
      break;
    case ']':
      switch_show(1);
      break;
    case 'd':
      drawing = !drawing;
      break;
    case 'o':
      print = true;
      break;
    case 'f':
      fit = true;
      break;
    case 'r':
      restart = true;
      break;
    case '1':
      restart_as(Preset::Shell);
      break;
    case '2':
      restart_as(Preset::Random);
      break;
    case '3':
      restart_as(Preset::Expand);
      break;
    default:
      break;
  }
}

void Controls::point(const Input& input, int shorter_side) {
  using Kind = Input::Kind;
  if (input.kind == Kind::Press) drag_ = input;
  if (input.kind == Kind::Release) drag_.reset();
  if (input.kind == Kind::Wheel) camera.zoom_by(std::pow(1.15, input.notches));
  if (input.kind != Kind::Move || !drag_) return;

  const double right = 1.0 * (input.x - std::exchange(drag_->x, input.x)) / shorter_side;
  const double down = 1.0 * (input.y - std::exchange(drag_->y, input.y)) / shorter_side;
  if (drag_->control || drag_->button == Input::Button::Right) {
    camera.zoom_by(std::exp(-3 * down));
  } else if (drag_->shift || drag_->button == Input::Button::Middle) {
    camera.pan(right, down);
  } else {
    camera.orbit(right, down);
  }
}

void Controls::cycle_if_due() {
  if (paused) since_switch_ = {};
  if (cycling && since_switch_.seconds() >= 10) switch_show(1);
}

void Controls::switch_show(int by) {
  show = (show + by + shows_) % shows_;
  tuning = flags_;
  restart = new_camera = true;
  since_switch_ = {};
}

// The sliders keep their places, unless they were set for a system in other units.
void Controls::restart_as(Preset preset) {
  const auto was = static_cast<Preset>(show);
  if (was != Preset::Shell && was != Preset::Random && was != Preset::Expand) tuning = flags_;
  new_camera = new_camera || was != preset;
  show = static_cast<int>(preset);
  restart = true;
}

}  // namespace nbody
