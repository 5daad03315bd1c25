#include <rungs/fail.hpp>
#include <rungs/sample_main.hpp>

#include "nbody/cli/run.hpp"
#include "nbody/parallel/mpi_team.hpp"

int main(int argc, char** argv) {
  const auto team = std::make_shared<nbody::MpiTeam>();
  const int code =
      rungs::sample_main(argc, argv, [&](const rungs::CommandLine& line, rungs::Report& report) {
        report.mute(!team->leads());
        std::optional<std::string> error;
        try {
          const nbody::Options options = nbody::parse_options(line);
          if (options.mode == nbody::Mode::View)
            rungs::fail(
                "nbody-mpi draws nothing.\nAdd -benchmark, -compare, -steps or -time, or run "
                "nbody.");
          nbody::run(options, team, report);
        } catch (const std::exception& exception) {
          error = exception.what();
        }
        error = team->agree_on_outcome(error);
        if (team->stranded()) report.mute(false);
        if (error) throw rungs::Error(*error);
      });
  team->leave();
  return code;
}
