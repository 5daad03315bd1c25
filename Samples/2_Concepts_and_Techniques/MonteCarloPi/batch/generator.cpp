#include "MonteCarloPi/batch/generator.hpp"

#include <rungs/fail.hpp>

namespace rungs::pi {

void check_curand(curandStatus_t status, const char* doing) {
  if (status == CURAND_STATUS_ALLOCATION_FAILED) fail("cuRAND ran out of memory while {}", doing);
  if (status != CURAND_STATUS_SUCCESS)
    fail("cuRAND failed while {}: status {} of curand.h", doing, static_cast<int>(status));
}

Generator::Generator(curandRngType_t type, bool on_gpu) {
  curandGenerator_t generator = nullptr;
  check_curand(on_gpu ? curandCreateGenerator(&generator, type)
                      : curandCreateGeneratorHost(&generator, type),
               "creating a generator");
  generator_.reset(generator);
}

void Generator::fill(float* values, std::size_t count) const {
  check_curand(curandGenerateUniform(*this, values, count), "generating");
}

void Generator::fill(double* values, std::size_t count) const {
  check_curand(curandGenerateUniformDouble(*this, values, count), "generating");
}

}  // namespace rungs::pi
