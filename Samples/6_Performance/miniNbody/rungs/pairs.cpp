// Rung 7 of 7: each pair once. This is nbody's solver, on a GPU or the CPU; its kernel is in
// nbody/forces/pair_kernel.cuh.
#include "miniNbody/rungs/rung.hpp"
#include "nbody/solver/solver.hpp"

namespace mini {
namespace {

class Pairs final : public Rung {
 public:
  Pairs(const nbody::Bodies& start, const rungs::Device& device) {
    nbody::SolverConfig config;
    if (device.is_gpu()) config.gpus = {device};
    // With so little softening the solver would guard its sums against clustered bodies. These are
    // spread evenly.
    config.law = nbody::Law::EqualMasses;
    solver_ = make_solver(start, config);
  }

  void take_steps(int steps) override { solver_->advance({nbody::Integrator::Euler, Dt}, steps); }
  void read(nbody::Bodies& bodies) override { solver_->read_state(bodies); }

 private:
  std::unique_ptr<nbody::Solver> solver_;
};

}  // namespace

std::unique_ptr<Rung> make_pairs(const nbody::Bodies& start, const rungs::Device& device) {
  return std::make_unique<Pairs>(start, device);
}

}  // namespace mini
