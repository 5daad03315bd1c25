// Each check must fail on a planted wrong answer.
#include <bit>
#include <testing.hpp>

#include "nbody/forces/reference.hpp"
#include "nbody/runs/burn_in.hpp"
#include "systems.hpp"

namespace nbody {
namespace {

using rungs::test::FailsWith;

// A real solver, whose answers a test may spoil on their way out.
class FaultySolver final : public Solver {
 public:
  FaultySolver(const Bodies& bodies, const SolverConfig& config)
      : real_(make_solver(bodies, config)) {}

  std::function<void(std::vector<Vec3>&)> spoil_forces = [](auto&) {};
  std::function<void(Bodies&)> spoil_state = [](auto&) {};
  double step_factor = 1;

  double advance(const Stepping& stepping, std::int64_t steps) override {
    return real_->advance({stepping.integrator, stepping.dt * step_factor, stepping.damping},
                          steps);
  }
  void read_state(Bodies& bodies) override {
    real_->read_state(bodies);
    spoil_state(bodies);
  }
  std::vector<Vec3> accelerations() override {
    std::vector<Vec3> found = real_->accelerations();
    spoil_forces(found);
    return found;
  }
  void write_state(const Bodies& bodies) override { real_->write_state(bodies); }
  Diagnostics diagnostics() override { return real_->diagnostics(); }
  Law law() const override { return real_->law(); }
  void watch(OnProgress on_progress) override { real_->watch(std::move(on_progress)); }
  void export_points(Point<float>* points, double scale) override {
    real_->export_points(points, scale);
  }

 private:
  std::unique_ptr<Solver> real_;
};

SolverConfig on_best_device() {
  SolverConfig config;
  if (rungs::test::best_device().is_gpu()) config.gpus = {rungs::test::best_device()};
  return config;
}

class Planted : public testing::Test {
 protected:
  void run_compare() { compare(solver, bodies, config, stepping); }

  Bodies bodies = cube(2048);
  SolverConfig config = on_best_device();
  FaultySolver solver{bodies, config};
  Stepping stepping{Integrator::Euler, 1e-3};
};

TEST_F(Planted, NothingPasses) {
  EXPECT_NO_THROW(run_compare());
  const Burn result = burn(solver, bodies, config, {stepping, 2, 0});
  EXPECT_EQ(result.fault, std::nullopt);
  EXPECT_EQ(result.rounds, 2);
}

TEST_F(Planted, ZeroGravityFails) {
  solver.spoil_forces = [](auto& found) { std::ranges::fill(found, Vec3{}); };
  EXPECT_THAT([&] { run_compare(); }, FailsWith("force error"));
}

TEST_F(Planted, OneDroppedTileFails) {
  Bodies tile(bodies.begin() + 1024, bodies.begin() + 1056);
  tile.emplace_back();
  solver.spoil_forces = [&](auto& found) {
    for (int i = 64; i < 96; ++i) {
      tile.back() = bodies[i];
      Vec3 dropped;
      reference_accelerations(tile, std::array{32}, {&dropped, 1});
      found[i] = found[i] - dropped;
    }
  };
  EXPECT_THAT([&] { run_compare(); }, FailsWith("force error"));
}

TEST_F(Planted, OneNanFailsEvenOutsideTheSample) {
  solver.spoil_forces = [](auto& found) { found[1234].y = NAN; };
  EXPECT_THAT([&] { check_forces(solver, bodies, config, 1); }, FailsWith("body 1235"));
}

TEST_F(Planted, AWrongStepFails) {
  solver.step_factor = 1.001;
  EXPECT_THAT([&] { run_compare(); }, FailsWith("after a step"));
}

TEST_F(Planted, OneFlippedBitFailsABurnInAndNamesTheRound) {
  int reads = 0;  // The first round reads twice, as it also checks the forces.
  solver.spoil_state = [&](Bodies& state) {
    double& value = state[99].velocity.z;
    if (++reads == 4) value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) ^ 1);
  };
  const Burn result = burn(solver, bodies, config, {stepping, 2, 60});
  EXPECT_THAT(result.fault.value_or(""), testing::StartsWith("round 3: the state's hash"));
  EXPECT_EQ(result.rounds, 2);
}

}  // namespace
}  // namespace nbody
