// This program links copies of four sample sources with one fault each: see CMakeLists.txt.
#include <cstdlib>
#include <testing.hpp>

#include "miniNbody/ladder.hpp"
#include "nbody/model/starts.hpp"
#include "nbody/runs/check.hpp"

namespace {

using rungs::test::FailsWith;

class PlantedFault : public testing::TestWithParam<const char*> {
  void SetUp() override {
    setenv("RUNGS_EMULATED_ORDER", GetParam(), 1);
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }
};

INSTANTIATE_TEST_SUITE_P(Order, PlantedFault, testing::Values("forward", "reverse"),
                         [](const auto& info) { return info.param; });

void run_mini_nbody(mini::MakeRung* make_variant) {
  mini::measure({"variant", "", make_variant}, 600, rungs::test::best_device());
}

void check_nbody_forces(nbody::Kernel kernel, int gpu_count) {
  nbody::SolverConfig config;
  config.kernel = kernel;
  config.gpus = rungs::test::cycle_gpus(gpu_count);
  nbody::Bodies bodies = nbody::make_bodies({.bodies = 300});
  check_forces(*make_solver(bodies, config), bodies, config, nbody::FullCheck);
}

TEST_P(PlantedFault, UnmodifiedCodePasses) {
  EXPECT_NO_THROW(run_mini_nbody(mini::make_registers));
  EXPECT_NO_THROW(check_nbody_forces(nbody::Kernel::Pairs, 1));
}

TEST_P(PlantedFault, MissingBarrierAfterSharedWriteFails) {
  EXPECT_THAT([] { run_mini_nbody(mini::make_block); }, FailsWith("check failed"));
}

TEST_P(PlantedFault, MissingBarrierBeforeSharedOverwriteFails) {
  EXPECT_THAT([] { run_mini_nbody(mini::make_unroll); }, FailsWith("check failed"));
}

TEST_P(PlantedFault, MissingStreamWaitFails) {
  EXPECT_THAT([] { check_nbody_forces(nbody::Kernel::Pairs, 2); }, FailsWith("check failed"));
}

TEST_P(PlantedFault, OutOfBoundsWriteAborts) {
  EXPECT_DEATH(check_nbody_forces(nbody::Kernel::Reference, 1),
               "out-of-bounds write at byte offset 7200 .*kernel reference_forces|"
               "AddressSanitizer.*WRITE.*reference_forces");
}

}  // namespace
