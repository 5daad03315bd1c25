// Every kernel, on every kind of device, against the reference.
#include <testing.hpp>
#include <vector_targets.hpp>

#include "nbody/runs/check.hpp"
#include "systems.hpp"

namespace nbody {
namespace {

constexpr Law Laws[] = {Law::EqualMasses, Law::MixedMasses, Law::General};
constexpr Stepping SmallStep{Integrator::Leapfrog, 1e-4, 0.99};

struct Setup {
  const char* name;
  int gpus;  // They repeat if the machine has fewer.
  Kernel kernel;
  bool host_memory = false;
};

class Forces : public testing::TestWithParam<std::tuple<nbody::Setup, bool>> {
 protected:
  void SetUp() override {
    const auto [setup, fp64] = GetParam();
    if (setup.gpus > 0) {
      SKIP_WITHOUT_GPU();
      config.gpus = rungs::test::cycle_gpus(setup.gpus);
    }
    config.kernel = setup.kernel;
    config.host_memory = setup.host_memory;
    config.fp64 = fp64;
  }

  void expect_right(Bodies bodies, const Stepping& stepping = SmallStep) {
    SCOPED_TRACE(testing::Message() << bodies.size() << " bodies");
    const Comparison found = compare(*make_solver(bodies, config), bodies, config, stepping);
    EXPECT_LE(found.forces.error, config.fp64 ? 1e-13 : 2e-6);
  }

  SolverConfig config;
};

TEST_P(Forces, AreRightAtAwkwardSizes) {
  for (const Law law : Laws)
    for (const int count : {1, 2, 7, 33, 65, 255, 257, 1025}) expect_right(cube(count, law, count));
  for (const Law law : Laws) EXPECT_EQ(make_solver(cube(9, law), config)->law(), law);
}

TEST_P(Forces, AreRightInEveryShapeOfTile) {
  // The shape depends on the pairs per multiprocessor, of which an emulated GPU has two.
  const std::vector<int> counts =
      config.gpus.empty() ? std::vector{2500}
                          : rungs::test::select_size(std::vector{4001, 9001, 20001, 70001},
                                                     std::vector{501, 1101, 2401, 5701});
  for (const Law law : Laws)
    for (const int count : counts) {
      Bodies bodies = cube(count, law);
      const Check check = check_forces(*make_solver(bodies, config), bodies, config, 1 << 22);
      EXPECT_LE(check.error, config.fp64 ? 1e-13 : 2e-6) << count;
    }
}

TEST_P(Forces, NeedNoSofteningEvenForMasslessAndCoincidentBodies) {
  Bodies bodies = cube(300);
  set_softening(bodies, 0);
  bodies[7].position = bodies[250].position = bodies[8].position;
  for (int i = 0; i < 300; i += 7) bodies[i].mass = 0;
  expect_right(bodies);
  for (Body& body : bodies) body.mass = 0;
  expect_right(bodies);
}

TEST_P(Forces, AreAsAccurateInAnyUnits) {
  for (const auto& [length, mass] : {std::pair{3e19, 2e40}, {1e-15, 1e-27}, {1e30, 1e-20}})
    for (const Law law : Laws) {
      config.gravitational_constant = 6.674e-11;
      const double speed = std::sqrt(config.gravitational_constant * mass / length);
      Bodies bodies = cube(200, law);
      for (Body& body : bodies)
        body = {body.mass * mass, body.position * length, body.velocity * speed,
                body.softening * length};
      expect_right(bodies, {Integrator::Euler, 1e-4 * length / speed});
    }
}

TEST_P(Forces, KeepDustBesideASun) {
  Bodies bodies = cube(1500);
  for (Body& body : bodies) body.mass *= 1e-9;
  bodies[3].mass = 1;
  expect_right(bodies);
}

TEST_P(Forces, GiveTheSameBitsHoweverStepsAreBatched) {
  const auto after = [&](std::initializer_list<int> batches) {
    Bodies bodies = cube(900);
    const auto solver = make_solver(bodies, config);
    for (const int steps : batches) solver->advance(SmallStep, steps);
    solver->read_state(bodies);
    return bodies;
  };
  EXPECT_EQ(after({23}), after({1, 10, 12}));
  EXPECT_NE(state_hash(after({2})), state_hash(after({1})));
}

TEST_P(Forces, ComeWithTheRightDiagnostics) {
  const Bodies bodies = cube(777, Law::General);
  Diagnostics expected;
  for (const Body& a : bodies) {
    expected = expected + diagnostics_of(a.mass, a.position, a.velocity);
    for (const Body& b : std::span(bodies.data(), &a))
      expected.potential -= a.mass * b.mass /
                            std::hypot(length(a.position - b.position),
                                       std::hypot(a.softening, b.softening) / std::sqrt(2));
  }
  const Diagnostics found = make_solver(bodies, config)->diagnostics();
  EXPECT_NEAR(found.potential / expected.potential, 1, config.fp64 ? 1e-12 : 1e-6);
  EXPECT_NEAR(found.kinetic / expected.kinetic, 1, 1e-12);
  EXPECT_LT(length(found.momentum - expected.momentum), 1e-10);
  EXPECT_LT(length(found.angular_momentum - expected.angular_momentum), 1e-10);
}

TEST_P(Forces, FailOnAStateThatOverflows) {
  Bodies bodies = cube(40);
  const auto solver = make_solver(bodies, config);
  solver->advance({Integrator::Euler, 1, 1e200}, 3);
  EXPECT_THAT([&] { solver->read_state(bodies); }, rungs::test::FailsWith("no longer finite"));
}

INSTANTIATE_TEST_SUITE_P(
    On, Forces,
    testing::Combine(testing::Values(Setup{"Cpu", 0, Kernel::Pairs},
                                     Setup{"CpuReference", 0, Kernel::Reference},
                                     Setup{"Gpu", 1, Kernel::Pairs},
                                     Setup{"GpuTiled", 1, Kernel::Tiled},
                                     Setup{"GpuReference", 1, Kernel::Reference},
                                     Setup{"GpuHostMemory", 1, Kernel::Pairs, true},
                                     Setup{"GpuInThree", 3, Kernel::Pairs},
                                     Setup{"GpuInThreeTiled", 3, Kernel::Tiled},
                                     Setup{"GpuInEightHostMemory", 8, Kernel::Pairs, true}),
                     testing::Bool()),
    [](const auto& test) {
      return std::get<0>(test.param).name + std::string(std::get<1>(test.param) ? "64" : "32");
    });

TEST(CpuForces, AreRightOnEveryVectorTarget) {
  rungs::test::on_every_vector_target([] {
    for (const bool fp64 : {false, true})
      for (const Law law : Laws)
        for (const int count : {3, 130, 601}) {
          SolverConfig config;
          config.fp64 = fp64;
          Bodies bodies = cube(count, law);
          const Check check = check_forces(*make_solver(bodies, config), bodies, config, FullCheck);
          EXPECT_LE(check.error, fp64 ? 1e-13 : 2e-6);
        }
  });
}

}  // namespace
}  // namespace nbody
