#include "MonteCarloPi/driver/options.hpp"

#include <bit>
#include <limits>
#include <rungs/flags.hpp>

namespace rungs::pi {
namespace {

constexpr int MostReplicates = 4096;
constexpr int ReplicatesForATarget = 32;
constexpr double LeastQuasirandomError = 2e-11;  // About what MostSims points reach.

void declare(Flags& flags, const Method& method, Options& options) {
  Job& job = options.job;
  const bool pseudorandom = method.sequence == Sequence::Pseudorandom;
  flags.heading("The estimate");
  flags.whole("sims", job.sims, std::uint64_t{1}, MostSims, "Points to draw, up to 1e15 (100000)");
  flags.choice<Precision>("precision", job.precision,
                          {{"single", Precision::Single}, {"double", Precision::Double}},
                          "Coordinates of 32 or 64 bits (single)");
  flags.whole("seed", job.seed, std::uint64_t{0}, std::numeric_limits<std::uint64_t>::max(),
              pseudorandom            ? "The generator's seed (1234)"
              : method.has_replicates ? "The seed that randomises the replicates (1234)"
                                      : "No effect: the Sobol sequence has no seed");
  if (method.has_replicates)
    flags.whole("replicates", options.replicates, 2, MostReplicates,
                "Share the points among N randomised sequences, for a standard error");
  flags.real("target-error", options.target_error, Sign::Positive,
             pseudorandom || method.has_replicates
                 ? "Run until the standard error is this small; -sims is then a limit"
                 : "Refused: this sample has no standard error");

  flags.heading("On a GPU");
  flags.value("block-size", "N", "Threads in a block: a power of two, 32 to 1024 (128)",
              [&job](const std::string& text) {
                job.block_size = parse_whole(text, 32, 1024);
                if (!std::has_single_bit(static_cast<unsigned>(job.block_size)))
                  fail("expected a power of two from 32 to 1024");
              });
  if (method.has_kernels)
    flags.choice<Kernel>("kernel", job.kernel,
                         {{"textbook", Kernel::Textbook}, {"keyed", Kernel::Keyed}},
                         "The rung to run (keyed)");
}

void require_reachable(double target_error, const Method& method) {
  const bool pseudorandom = method.sequence == Sequence::Pseudorandom;
  if (!pseudorandom && !method.has_replicates)
    fail(
        "-target-error needs a standard error, and one Sobol sequence gives none.\n"
        "MC_EstimatePiInlineQ measures it with -replicates.");
  const double least = pseudorandom ? independent_standard_error(MostSims) : LeastQuasirandomError;
  if (target_error < least)
    fail("-target-error={:g} needs more than {:g} points.\nAsk for {:.2g} or more.", target_error,
         static_cast<double>(MostSims), least);
}

}  // namespace

Options parse_options(const CommandLine& line, const Method& method) {
  Options options;
  Flags flags(line);
  declare(flags, method, options);
  options.device = flags.parse();

  if (options.target_error) {
    require_reachable(*options.target_error, method);
    if (!flags.given("sims")) options.job.sims = MostSims;
    if (method.has_replicates && !options.replicates) options.replicates = ReplicatesForATarget;
  }
  if (options.replicates && options.job.sims < static_cast<std::uint64_t>(*options.replicates))
    fail("-sims={} is too few for {} replicates: each needs a point.\nRaise -sims.",
         options.job.sims, *options.replicates);
  options.seed_is_unused =
      flags.given("seed") && method.sequence == Sequence::Quasirandom && !options.replicates;
  return options;
}

}  // namespace rungs::pi
