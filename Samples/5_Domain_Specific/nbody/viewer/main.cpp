// `nbody` hands its command line to this program for the window and for pictures.
#include <rungs/fail.hpp>
#include <rungs/sample_main.hpp>

#include "nbody/viewer/pictures.hpp"
#include "nbody/viewer/window/live_view.hpp"

#ifdef __SANITIZE_ADDRESS__
// Once the OpenGL driver is unloaded, all that its globals hold would look like leaks.
extern "C" int dlclose(void* /*library*/) { return 0; }
// And Mesa does leak a few blocks for a window.
extern "C" const char* __lsan_default_suppressions() { return "leak:_dri.so\nleak:libgallium"; }
#endif

int main(int argc, char** argv) {
  return rungs::sample_main(argc, argv, [](const rungs::CommandLine& line, rungs::Report& report) {
    const nbody::Options options = nbody::parse_options(line);
    if (options.mode != nbody::Mode::View) rungs::fail("this program only draws.\nRun nbody.");
    if (options.view.screenshot || options.view.frames)
      return nbody::take_pictures(options, report);
    nbody::run_window(options, report);
  });
}
