// cuRAND's device generators, built on its host generators, which give the same values. The
// linker's --wrap option redirects each function f to __wrap_f, and __real_f to the library's f.
#include <curand.h>

#include <cstring>
#include <memory>
#include <set>
#include <vector>

#include "api_call.hpp"
#include "memory.hpp"
#include "streams.hpp"

extern "C" {
decltype(curandDestroyGenerator) __real_curandDestroyGenerator;
decltype(curandGenerateUniform) __real_curandGenerateUniform;
decltype(curandGenerateUniformDouble) __real_curandGenerateUniformDouble;
}

namespace rungs::emulator {
namespace {

std::set<curandGenerator_t>& get_device_generators() {
  static auto& generators = *new std::set<curandGenerator_t>;
  return generators;
}

// A device generator advances at once, and writes `output` in the order of the default stream.
template <class Real, class Generate>
curandStatus_t generate_values(curandGenerator_t generator, Real* output, std::size_t count,
                               Generate generate) {
  bool is_on_device = false;
  run_api_call([&] { is_on_device = get_device_generators().contains(generator); });
  if (!is_on_device) return generate(generator, output, count);

  const auto values = std::make_shared<std::vector<Real>>(count);
  if (const curandStatus_t status = generate(generator, values->data(), count)) return status;
  const cudaError_t status = run_api_call([&] {
    get_stream(nullptr)->enqueue([=] {
      grant_copy_access(output);
      std::memcpy(output, values->data(), count * sizeof(Real));
    });
  });
  return status == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

}  // namespace
}  // namespace rungs::emulator

using namespace rungs::emulator;

extern "C" {

curandStatus_t __wrap_curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  if (const curandStatus_t status = curandCreateGeneratorHost(generator, type)) return status;
  run_api_call([&] { get_device_generators().insert(*generator); });
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t __wrap_curandDestroyGenerator(curandGenerator_t generator) {
  run_api_call([&] { get_device_generators().erase(generator); });
  return __real_curandDestroyGenerator(generator);
}

curandStatus_t __wrap_curandGenerateUniform(curandGenerator_t generator, float* output,
                                            std::size_t count) {
  return generate_values(generator, output, count, __real_curandGenerateUniform);
}

curandStatus_t __wrap_curandGenerateUniformDouble(curandGenerator_t generator, double* output,
                                                  std::size_t count) {
  return generate_values(generator, output, count, __real_curandGenerateUniformDouble);
}
}
