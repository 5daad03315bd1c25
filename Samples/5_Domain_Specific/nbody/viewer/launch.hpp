#pragma once

namespace nbody {

// Replaces this process with the view, which is a program of its own so that `nbody` starts on
// machines with no OpenGL or X11.
[[noreturn]] void become_viewer(char** argv);

}  // namespace nbody
