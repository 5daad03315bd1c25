// Every line and JSON key of nbody's output.
#pragma once

#include <rungs/report.hpp>

#include "nbody/cli/scene.hpp"
#include "nbody/runs/burn_in.hpp"
#include "nbody/runs/check.hpp"
#include "nbody/runs/simulation.hpp"

namespace nbody {

void report_scene(rungs::Report& report, const Scene& scene, Mode mode);
void report_rate(rungs::Report& report, const Scene& scene, std::int64_t steps, double ms);
void report_forces(rungs::Report& report, const Scene& scene, const Check& forces);
void report_comparison(rungs::Report& report, const Scene& scene, const Comparison& comparison);
void report_state(rungs::Report& report, const Bodies& bodies);
void report_burns(rungs::Report& report, const Scene& scene, const std::vector<Burn>& burns);
void report_simulation(rungs::Report& report, const Scene& scene, const Simulation& simulation);
void report_files(rungs::Report& report, const Recorder& recorder);

// "GPU 1 (name, UUID)", or "the CPU".
std::string full_name(const rungs::Device& device);

}  // namespace nbody
