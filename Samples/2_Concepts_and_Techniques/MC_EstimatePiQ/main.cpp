#include <rungs/sample_main.hpp>

#include "MC_EstimatePiQ/sobol_batches.hpp"
#include "MonteCarloPi/driver/run_sample.hpp"

int main(int argc, char** argv) {
  return rungs::sample_main(argc, argv, [](const rungs::CommandLine& line, rungs::Report& report) {
    using namespace rungs::pi;
    run_sample(line, report,
               {.sequence = Sequence::Quasirandom, .make_counter = make_batch_q_counter});
  });
}
