#include <rungs/sample_main.hpp>

#include "nbody/cli/run.hpp"
#include "nbody/viewer/launch.hpp"

int main(int argc, char** argv) {
  return rungs::sample_main(argc, argv, [&](const rungs::CommandLine& line, rungs::Report& report) {
    const nbody::Options options = nbody::parse_options(line);
    if (options.mode == nbody::Mode::View) nbody::become_viewer(argv);
    nbody::run(options, std::make_shared<nbody::Team>(), report);
  });
}
