// The peer of the inline samples' -cpu: every thread loops over one of cuRAND's host generators.
// usage: curand_host_loop xorwow|sobol. Prints points a second, the generators' set-up left out.
#include <fmt/format.h>
#include <omp.h>

#include <cmath>
#include <numbers>
#include <rungs/checks.hpp>
#include <rungs/timing.hpp>
#include <string_view>
#include <vector>

#include "MonteCarloPi/batch/generator.hpp"

int main(int argc, char** argv) {
  using namespace rungs::pi;
  constexpr std::size_t Batch = 1 << 16;
  constexpr std::size_t Batches = 200;
  const bool sobol = argc > 1 && std::string_view(argv[1]) == "sobol";
  double points = 0;
  double inside = 0;
  rungs::Stopwatch watch;
#pragma omp parallel reduction(+ : points, inside)
  {
    const Generator generator(sobol ? CURAND_RNG_QUASI_SOBOL32 : CURAND_RNG_PSEUDO_XORWOW, false);
    if (sobol) check_curand(curandSetQuasiRandomGeneratorDimensions(generator, 2), "setting up");
    check_curand(curandSetGeneratorOffset(generator, 2 * Batch * Batches * omp_get_thread_num()),
                 "setting up");
    std::vector<float> values(2 * Batch);
    generator.fill(values.data(), values.size());
#pragma omp barrier
#pragma omp single
    watch = {};
    for (std::size_t batch = 0; batch < Batches; ++batch) {
      generator.fill(values.data(), values.size());
      int hits = 0;
      for (std::size_t i = 0; i < Batch; ++i)
        hits += values[i] * values[i] + values[Batch + i] * values[Batch + i] < 1;
      points += Batch;
      inside += hits;
    }
  }
  fmt::print("{}\n", points / watch.seconds());
  rungs::require_within("the error", std::abs(4 * inside / points - std::numbers::pi), 0.01);
}
