#include "api_call.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "memory.hpp"
#include "scheduler.hpp"

namespace rungs::emulator {
namespace {

std::mutex runtime_mutex;
thread_local cudaError_t last_error = cudaSuccess;

}  // namespace

cudaError_t run_api_call(const std::function<void()>& body) {
  const std::lock_guard lock(runtime_mutex);
  cudaError_t status = cudaSuccess;
  try {
    body();
  } catch (const ApiError& error) {
    status = error.status;
    if (status != cudaErrorNotReady) last_error = status;
  }
  revoke_device_memory_access();
  return status;
}

void abort_with(const char* format, ...) {  // NOLINT(modernize-avoid-variadic-functions)
  std::va_list arguments;
  va_start(arguments, format);
  std::fputs("emulator: ", stderr);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fprintf(stderr, "\nemulator: in %s\n", describe_running_code().c_str());
  std::abort();
}

}  // namespace rungs::emulator

cudaError_t cudaGetLastError() { return std::exchange(rungs::emulator::last_error, cudaSuccess); }

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess:
      return "no error";
    case cudaErrorInvalidValue:
      return "invalid argument";
    case cudaErrorMemoryAllocation:
      return "out of memory";
    case cudaErrorInvalidConfiguration:
      return "the launch configuration exceeds the device's limits";
    case cudaErrorInvalidMemcpyDirection:
      return "the copy direction does not match the pointers";
    case cudaErrorDevicesUnavailable:
      return "the device is busy or unavailable";
    case cudaErrorNoDevice:
      return "no device is visible";
    case cudaErrorInvalidDevice:
      return "invalid device index";
    case cudaErrorInvalidResourceHandle:
      return "the handle is invalid, or belongs to another device";
    case cudaErrorNotReady:
      return "the work has not completed";
    case cudaErrorPeerAccessUnsupported:
      return "the devices do not support peer access";
    case cudaErrorPeerAccessAlreadyEnabled:
      return "peer access is already enabled";
    case cudaErrorIllegalState:
      return "the resource is in the wrong state for this call";
    case cudaErrorStreamCaptureUnsupported:
      return "the call is not permitted during stream capture";
    case cudaErrorNotSupported:
      return "the emulator does not support these arguments";
    default:
      return "unknown error";
  }
}
