#include "nbody/runs/burn_in.hpp"

#include <future>
#include <rungs/fail.hpp>
#include <rungs/progress.hpp>

#include "nbody/runs/pacer.hpp"

namespace nbody {
namespace {

struct Stopped {};

Burn burn_alone(const Bodies& start, const SolverConfig& config, const BurnPlan& plan) {
  try {
    return burn(*make_solver(start, config), start, config, plan);
  } catch (const rungs::Error& error) {
    if (config.team->size() > 1) throw;
    Burn failed;
    failed.fault = error.what();
    return failed;
  }
}

}  // namespace

Burn burn(Solver& solver, const Bodies& start, const SolverConfig& config, const BurnPlan& plan) {
  Team& team = *config.team;
  const rungs::Stopwatch clock;
  // A team can only stop together, between steps.
  const Watch watch(solver, [&](double) {
    if (team.size() == 1 && plan.must_stop()) throw Stopped();
  });
  Pacer pacer(solver, team);
  Bodies state = start;
  std::vector<double> rates;
  Burn result;
  try {
    while (result.rounds < 2 || team.any(clock.seconds() < plan.seconds)) {
      solver.write_state(start);
      for (std::int64_t left = plan.steps; left > 0; left -= pacer.advance(plan.stepping, left))
        if (team.any(plan.must_stop())) throw Stopped();
      solver.read_state(state);
      const std::string hash = state_hash(state);
      if (result.rounds == 0) {
        result.forces = check_forces(solver, state, config, QuickCheck);
        result.state_hash = hash;
      }
      if (hash != result.state_hash)
        rungs::fail("the state's hash is {}, and in round 1 it was {}", hash, result.state_hash);
      rates.push_back(
          billion_interactions_per_second(std::ssize(start), plan.steps, pacer.take_ms()));
      ++result.rounds;
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the rounds so far are the result.
  } catch (const rungs::Error& error) {
    result.fault = fmt::format("round {}: {}", result.rounds + 1, error.what());
    if (team.size() > 1) throw rungs::Error(*result.fault);
  }
  result.rate = rungs::spread_of(std::move(rates));
  return result;
}

std::vector<Burn> burn_each(const Bodies& start, const SolverConfig& config, const BurnPlan& plan) {
  if (config.team->size() > 1)
    return {burn_alone(start, config, plan)};  // MPI keeps to one thread.
  std::vector<std::future<Burn>> running;
  for (std::size_t k = 0; k < std::max<std::size_t>(1, config.gpus.size()); ++k) {
    SolverConfig own = config;
    if (!own.gpus.empty()) own.gpus = {config.gpus[k]};
    running.push_back(std::async(std::launch::async, burn_alone, std::cref(start), own, plan));
  }
  rungs::Progress progress("Burn-in");
  const rungs::Stopwatch clock;
  std::vector<Burn> burns;
  for (std::future<Burn>& one : running) {
    while (one.wait_for(std::chrono::milliseconds(250)) != std::future_status::ready)
      progress.show(clock.seconds() / plan.seconds);
    burns.push_back(one.get());
  }
  return burns;
}

}  // namespace nbody
