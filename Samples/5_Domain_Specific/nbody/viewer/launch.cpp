#include "nbody/viewer/launch.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <rungs/fail.hpp>
#include <rungs/input_file.hpp>
#include <string>

namespace nbody {
namespace {

// The loader ends a program whose libraries are missing, with no advice and no JSON. So the view is
// first tried in a process of its own, where the loader still names the library on stderr.
bool lacks_libraries(std::string program) {
  constexpr int LoaderFailed = 127;
  std::string flag = "-version";
  const std::array<char*, 3> words{program.data(), flag.data(), nullptr};
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = 0;
  if (posix_spawn(&child, program.c_str(), &quiet, nullptr, words.data(), environ) == 0)
    waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&quiet);
  return WIFEXITED(status) && WEXITSTATUS(status) == LoaderFailed;
}

}  // namespace

void become_viewer(char** argv) {
  constexpr const char* Without = "-benchmark, -compare and -steps need none of them.";
  const auto viewer = (rungs::program_folder() / "../../../libexec/nbody-view").lexically_normal();
  if (lacks_libraries(viewer))
    rungs::fail(
        "the window and -screenshot need the OpenGL, EGL, GLEW, GLUT and X11 libraries, and one is "
        "missing.\n{}",
        Without);
  execv(viewer.c_str(), argv);
  rungs::fail(
      "cannot start {}: {}.\nThe window and -screenshot are built when the OpenGL, EGL, GLEW, GLUT "
      "and ImGui headers are installed.\n{}",
      viewer.string(), std::strerror(errno), Without);
}

}  // namespace nbody
