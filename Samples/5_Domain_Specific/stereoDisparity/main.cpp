#include <rungs/sample_main.hpp>

#include "stereoDisparity/app/options.hpp"
#include "stereoDisparity/app/runs.hpp"

int main(int argc, char** argv) {
  using namespace rungs;
  return sample_main(argc, argv, [](const CommandLine& line, Report& report) {
    const stereo::Options options = stereo::parse_options(line);
    report.line("[stereoDisparity] Starting...");
    if (options.sequence)
      stereo::run_sequence(options, report);
    else
      stereo::run_one_pair(options, report);
  });
}
