// A generator of cuRAND's host API. It fills device memory, or host memory without needing a GPU.
#pragma once

#include <curand.h>

#include <cstddef>
#include <rungs/cuda.hpp>

namespace rungs::pi {

void check_curand(curandStatus_t status, const char* doing);

class Generator {
 public:
  Generator(curandRngType_t type, bool on_gpu);

  operator curandGenerator_t() const { return generator_.get(); }

  // The next values, uniform in (0, 1].
  void fill(float* values, std::size_t count) const;
  void fill(double* values, std::size_t count) const;

 private:
  Owned<curandGenerator_t, curandDestroyGenerator> generator_;
};

}  // namespace rungs::pi
