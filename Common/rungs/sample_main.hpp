// Included by a program's main file alone: the build defines the three names below for it.
#pragma once

#include <exception>
#include <new>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/report.hpp>
#include <string>

namespace rungs {

// Calls body(command_line, report), and returns the exit code. A run fails by throwing.
template <class Body>
int sample_main(int argc, char** argv, Body body) noexcept {
  const CommandLine line{
      RUNGS_SAMPLE_NAME, RUNGS_SAMPLE_TITLE, RUNGS_VERSION, {argv + 1, argv + argc}};
  Report report(line);
  std::optional<std::string> error;
  try {
    body(line, report);
  } catch (const Answer& answer) {
    report.add_text(answer.text);
  } catch (const std::bad_alloc&) {
    error = "out of memory";
  } catch (const std::exception& exception) {
    error = exception.what();
  }
  return report.finish(error) ? 0 : 1;
}

}  // namespace rungs
