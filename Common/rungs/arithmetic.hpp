#pragma once

#ifdef __CUDACC__
#define RUNGS_HOST_DEVICE __host__ __device__
#else
#define RUNGS_HOST_DEVICE
#endif

namespace rungs {

template <class Integer, class Divisor>
RUNGS_HOST_DEVICE constexpr Integer ceil_div(Integer value, Divisor divisor) {
  return static_cast<Integer>((value + divisor - 1) / divisor);
}

template <class Integer, class Multiple>
RUNGS_HOST_DEVICE constexpr Integer round_up(Integer value, Multiple multiple) {
  return static_cast<Integer>(ceil_div(value, multiple) * multiple);
}

}  // namespace rungs
