#pragma once

#include <memory>

#include "MonteCarloPi/model/counter.hpp"

namespace rungs::pi {

std::unique_ptr<Counter> make_sobol_gpu_counter(const Job& job);
std::unique_ptr<Counter> make_sobol_cpu_counter(const Job& job);

inline std::unique_ptr<Counter> make_inline_q_counter(const Job& job) {
#if RUNGS_HAVE_CUDA
  if (job.on_gpu) return make_sobol_gpu_counter(job);
#endif
  return make_sobol_cpu_counter(job);
}

}  // namespace rungs::pi
