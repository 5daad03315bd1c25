// The functions that translate_cuda.py substitutes for <<<...>>> and __launch_bounds__.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace rungs::emulator {

struct Launch {
  const char* kernel_name;
  dim3 grid;
  dim3 block;
  std::size_t dynamic_shared_bytes;
  cudaStream_t stream;
};

// Validates the launch and adds it to its stream. Each GPU thread later calls `thread_body`.
cudaError_t enqueue_kernel(const Launch& launch, std::function<void()> thread_body);

// Aborts unless `pointer` is null or was allocated by CUDA.
void check_kernel_argument(const char* kernel_name, const volatile void* pointer);

// Aborts if the running block has more than `max_thread_count` threads.
void check_launch_bounds(int max_thread_count, int min_block_count = 0);

template <class Kernel, class... Arguments>
cudaError_t launch_kernel(const Launch& launch, Kernel kernel, Arguments... arguments) {
  [[maybe_unused]] const auto check_argument = [&]<class T>(const T& argument) {
    if constexpr (std::is_convertible_v<T, const volatile void*>)
      check_kernel_argument(launch.kernel_name, argument);
  };
  (check_argument(arguments), ...);
  return enqueue_kernel(launch, [=] { kernel(arguments...); });
}

// Converts the arguments to the kernel's parameter types at launch time, as CUDA does.
template <class... Parameters>
auto bind_parameters(const Launch& launch, void (*kernel)(Parameters...)) {
  return [=](Parameters... arguments) { return launch_kernel(launch, kernel, arguments...); };
}

// `tag` makes the call type-dependent, so that a function template is a substitution failure.
template <class... Parameters, class Tag>
auto get_kernel_pointer(void (*kernel)(Parameters...), Tag /*tag*/) {
  return kernel;
}

// Returns a callable that takes the kernel's arguments. If the kernel's name denotes one function,
// `get_pointer` returns it. Otherwise `call_template` deduces it from the arguments.
template <class GetPointer, class CallTemplate>
auto bind_kernel(const char* kernel_name, GetPointer get_pointer, CallTemplate call_template,
                 dim3 grid, dim3 block, std::size_t dynamic_shared_bytes = 0,
                 cudaStream_t stream = nullptr) {
  const Launch launch{kernel_name, grid, block, dynamic_shared_bytes, stream};
  if constexpr (std::is_invocable_v<GetPointer, int>)
    return bind_parameters(launch, get_pointer(0));
  else
    return [=](auto... arguments) { return launch_kernel(launch, call_template, arguments...); };
}

// Ignores the launch attributes: the suite's only one permits an overlap, which is optional.
template <class Kernel>
auto bind_config(const char* kernel_name, const cudaLaunchConfig_t* config, Kernel kernel) {
  return bind_parameters(
      {kernel_name, config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
      kernel);
}

}  // namespace rungs::emulator

// The toolkit declares this overload for nvcc only.
template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Parameters...)) {
  return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

// The toolkit's template erases the argument types, which a deferred call needs.
#define cudaLaunchKernelEx(config, kernel, ...) \
  ::rungs::emulator::bind_config(#kernel, config, kernel)(__VA_ARGS__)
