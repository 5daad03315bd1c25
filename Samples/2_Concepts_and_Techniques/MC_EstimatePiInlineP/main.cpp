#include <rungs/sample_main.hpp>

#include "MC_EstimatePiInlineP/counters.hpp"
#include "MonteCarloPi/driver/run_sample.hpp"

int main(int argc, char** argv) {
  return rungs::sample_main(argc, argv, [](const rungs::CommandLine& line, rungs::Report& report) {
    using namespace rungs::pi;
    run_sample(line, report,
               {.sequence = Sequence::Pseudorandom,
                .make_counter = make_inline_p_counter,
                .has_kernels = true});
  });
}
