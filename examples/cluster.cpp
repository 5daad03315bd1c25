// Evolves a star cluster on a GPU if there is one, and fails if its energy is not kept.
#include <cstdio>
#include <nbody/model/starts.hpp>
#include <nbody/solver/solver.hpp>
#include <rungs/choose_device.hpp>

int main() {
  nbody::SolverConfig config;
  const rungs::Device device = rungs::choose_device({rungs::DeviceRequest::Kind::GpuElseCpu});
  if (device.is_gpu()) config.gpus = {device};

  nbody::Bodies bodies = nbody::make_bodies({.model = nbody::Model::Plummer, .bodies = 2000});
  const auto solver = nbody::make_solver(bodies, config);
  const double before = solver->diagnostics().energy();
  solver->advance({.dt = 0.005}, 200);
  solver->read_state(bodies);

  const double error = std::abs(solver->diagnostics().energy() / before - 1);
  std::printf("%s: the first star is at x = %g; energy error %.1e\n", device.name.c_str(),
              bodies[0].position.x, error);
  return error < 1e-4 ? 0 : 1;
}
