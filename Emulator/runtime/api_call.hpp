// Locking and error reporting for the runtime's entry points.
#pragma once

#include <cuda_runtime.h>

#include <functional>

namespace rungs::emulator {

struct ApiError {
  cudaError_t status;
};

// Ends the current API call with `status` unless `condition` holds.
inline void require(bool condition, cudaError_t status) {
  if (!condition) throw ApiError{status};
}

// Runs `body` under the lock that protects all of the emulator's state, and returns its status.
cudaError_t run_api_call(const std::function<void()>& body);

// Prints the message and aborts, so that a debugger stops at the cause. For errors that are
// undefined behavior on a GPU, and so have no status code.
[[noreturn]] [[gnu::format(printf, 1, 2)]] void abort_with(const char* format, ...);

}  // namespace rungs::emulator
