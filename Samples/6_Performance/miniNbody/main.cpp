#include <filesystem>
#include <nlohmann/json.hpp>
#include <rungs/choose_device.hpp>
#include <rungs/flags.hpp>
#include <rungs/sample_main.hpp>

#include "miniNbody/ladder.hpp"

namespace mini {
namespace {

struct Options {
  rungs::DeviceRequest device;
  std::vector<Variant> variants;
  std::vector<int> sizes;
  bool shmoo = false;
};

// Called as nbody-soa, and so on, the program runs that variant.
Options parse_options(const rungs::CommandLine& line, const std::string& called_as) {
  Options options{.device = {}, .variants = {ladder().back()}, .sizes = {}};
  std::vector<std::pair<std::string, std::vector<Variant>>> choices;
  for (const Variant& variant : ladder()) {
    choices.push_back({variant.name, {variant}});
    if (called_as == "nbody-" + variant.name) options.variants = {variant};
  }
  choices.emplace_back("all", ladder());

  std::optional<int> bodies;
  rungs::Flags flags(line);
  flags.heading("miniNbody");
  flags.word("N", "Bodies (30000)",
             [&](const std::string& text) { bodies = rungs::parse_whole(text, 1, MostBodies); });
  flags.choice("variant", options.variants, choices, "The rung (pairs), or a table of all");
  flags.toggle("shmoo", options.shmoo, "Print `N, rate` for 1024, 2048, ... up to N (524288)");
  options.device = flags.parse();

  const int most = bodies.value_or(options.shmoo ? 524288 : 30000);
  for (int size = options.shmoo ? std::min(1024, most) : most; size <= most; size *= 2)
    options.sizes.push_back(size);
  return options;
}

// Where a rate comes from must not get between a script and the sweep's lines.
void say(const Options& options, rungs::Report& report, const std::string& text) {
  if (options.shmoo) return report.note(text);
  report.line("{}", text);
}

void print_table_row(rungs::Report& report, const Variant& variant, double rate,
                     std::optional<double> below, const rungs::Device& gpu) {
  constexpr double FewestInstructionsPerInteraction = 7.5;
  const double limit = 1e-9 * gpu.lane_instructions_per_second / FewestInstructionsPerInteraction;
  if (!below)
    report.line("{:<10}{:>10}{:>7}{:>10}  {}", "variant", "billion/s", "gain", "of limit", "idea");
  report.line("{:<10}{:>10.3f}{:>7}{:>9.1f}%  {}{}", variant.name, rate,
              below ? fmt::format("{:.2f}x", rate / *below) : "", 100 * rate / limit, variant.idea,
              variant.copies ? "" : " (no copies are timed)");
}

void run(Options options, rungs::Report& report) {
  const rungs::Device device = rungs::choose_device(options.device);
  report.device(device);
  if (!device.is_gpu()) options.variants = {{"cpu", "each pair once", make_pairs, false}};
  say(options, report,
      device.is_gpu() ? "Device: " + device.name
                      : "Device: CPU, with nbody's CPU solver in place of the variants");

  const bool table = options.variants.size() > 1 && !options.shmoo;
  std::optional<double> below;
  double total_ms = 0;
  for (const Variant& variant : options.variants) {
    if (options.shmoo) report.line("nbody-{}", variant.name);
    if (!table && device.is_gpu() && !variant.copies)
      say(options, report, "The state stays on the GPU: no copies are timed.");
    for (const int bodies : options.sizes) {
      Measurement measured;
      try {
        measured = measure(variant, bodies, device);
      } catch (const rungs::Error& error) {
        rungs::fail("{}, {} bodies: {}", variant.name, bodies, error.what());
      }
      const double rate = measured.billion_interactions_per_second;
      report["results"].push_back({{"variant", variant.name},
                                   {"bodies", bodies},
                                   {"billion_interactions_per_second", rate},
                                   {"copies_timed", variant.copies},
                                   {"step_error", measured.error}});
      report["time_ms"] = total_ms += measured.ms;
      if (options.shmoo) {
        report.line("{}, {:.3f}", bodies, rate);
      } else if (table) {
        print_table_row(report, variant, rate, std::exchange(below, rate), device);
      } else {
        report.line("Checked against the reference: relative error {:.2e}", measured.error);
        report.line("{} Bodies: average {:.3f} Billion Interactions / second", bodies, rate);
      }
    }
  }
  if (table)
    report.line("{} bodies; every variant was checked against the reference.", options.sizes[0]);
}

}  // namespace
}  // namespace mini

int main(int argc, char** argv) {
  return rungs::sample_main(argc, argv, [&](const rungs::CommandLine& line, rungs::Report& report) {
    mini::run(mini::parse_options(line, std::filesystem::path(argv[0]).filename()), report);
  });
}
