#include "MonteCarloPi/driver/run_sample.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <rungs/checks.hpp>
#include <rungs/choose_device.hpp>
#include <rungs/interrupt.hpp>
#include <rungs/progress.hpp>
#include <rungs/timing.hpp>
#include <string>

#include "MonteCarloPi/driver/simulate.hpp"

namespace rungs::pi {
namespace {

constexpr double Pi = std::numbers::pi;

const char* kind_of(const Device& device) { return device.is_gpu() ? "GPU" : "CPU"; }
double distance_from_pi(const Estimate& estimate) {
  return std::abs(estimate.total.estimate() - Pi);
}

// CUDA loads code, and maps its first pages, at first use. A tiny job pays for that here. The
// caller keeps a spare counter, or the pages would be unmapped again.
std::unique_ptr<Counter> warm_up(const Method& method, Job job) {
  job.sims = 1024;
  auto spare = method.make_counter(job);
  spare->count_inside({0, job.sims});
  Options tiny;
  tiny.job = job;
  simulate(method, tiny, [](double) { return true; });
  return spare;
}

Result simulate_with_progress(const Method& method, const Options& options) {
  const Interrupt interrupt;
  Progress progress("Estimating Pi");
  return simulate(method, options, [&](double fraction_done) {
    progress.show(fraction_done);
    return !interrupt.requested();
  });
}

void report_estimate(Report& report, const Options& options, const Device& device,
                     const Estimate& estimate) {
  const char* precision = options.job.precision == Precision::Single ? "single" : "double";
  report.line("Precision:      {}", precision);
  report.line("Number of sims: {}", estimate.total.sims);
  report.line("Tolerance:      {:e}", estimate.tolerance / Pi);
  report.line("{} result:     {:e}", kind_of(device), estimate.total.estimate());
  report.line("Expected:       {:e}", Pi);
  report.line("Absolute error: {:e}", distance_from_pi(estimate));
  report.line("Relative error: {:e}", distance_from_pi(estimate) / Pi);
  report.line("Points inside:  {}", estimate.total.inside);
  report.line("Estimate:       {:.13f}", estimate.total.estimate());
  report["precision"] = precision;
  report["sims"] = estimate.total.sims;
  report["inside"] = estimate.total.inside;
  report["estimate"] = estimate.total.estimate();
  report["absolute_error"] = distance_from_pi(estimate);
  report["tolerance"] = estimate.tolerance / Pi;

  if (options.replicates) {
    report.line("Replicates:     {}", *options.replicates);
    report["replicates"] = *options.replicates;
  }
  report["standard_error"] = nullptr;
  report["interval_95"] = nullptr;
  if (const auto& uncertainty = estimate.uncertainty) {
    report.line("Standard error: {:e}", uncertainty->standard_error);
    report.line("95% interval:   {:.13f} to {:.13f}", uncertainty->low, uncertainty->high);
    report["standard_error"] = uncertainty->standard_error;
    report["interval_95"] = {uncertainty->low, uncertainty->high};
  }
}

void report_speed(Report& report, const CommandLine& line, const Job& job, const Device& device,
                  const Result& result) {
  if (device.is_gpu()) {
    report.line("CUDA start-up:  {:.2f} ms, not counted in Time", device.startup_ms);
    report["startup_ms"] = device.startup_ms;
  }
  const double rate = 1e3 * static_cast<double>(result.estimate.total.sims) / result.time_ms;
  report.line(
      "\nMonteCarlo{}, Performance = {:.2f} sims/s, Time = {:.2f}(ms), NumDevsUsed = 1, "
      "Blocksize = {}",
      line.sample.substr(line.sample.find('_') + 1), rate, result.time_ms, job.block_size);
  report["time_ms"] = result.time_ms;
  report["sims_per_second"] = rate;
}

void require_passed(const Result& result) {
  const Estimate& estimate = result.estimate;
  require_within("the distance from pi", distance_from_pi(estimate), estimate.tolerance);
  if (result.ending == Ending::Interrupted)
    fail("interrupted: the estimate is from the first {} points", estimate.total.sims);
  if (result.ending == Ending::OutOfSims)
    fail("the target error was not reached in {} points.\nRaise -sims or -target-error.",
         estimate.total.sims);
}

}  // namespace

void run_sample(const CommandLine& line, Report& report, const Method& method) {
  Options options = parse_options(line, method);
  report.line("{}\n{}\n", line.title, std::string(line.title.size(), '='));

  Device device = choose_device(options.device);
  options.job.on_gpu = device.is_gpu();
  report.device(device);
  report.line("Estimating Pi on {} ({})\n", kind_of(device), device.name);
  if (options.seed_is_unused) report.note("-seed has no effect on a plain Sobol sequence");
  if (!device.is_gpu() && options.job.kernel == Kernel::Textbook)
    report.note("-kernel has no effect on the CPU, which counts the keyed rung's points");

  const Stopwatch startup;
  const auto warm_counter = device.is_gpu() ? warm_up(method, options.job) : nullptr;
  device.startup_ms += startup.ms();

  const Result result = simulate_with_progress(method, options);
  report_estimate(report, options, device, result.estimate);
  report_speed(report, line, options.job, device, result);
  require_passed(result);
}

}  // namespace rungs::pi
