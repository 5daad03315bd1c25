// Device and pinned allocations. Device memory is accessible only while a stream runs, so host code
// that dereferences a device pointer faults.
#pragma once

#include <cstddef>

#include "devices.hpp"

namespace rungs::emulator {

// cudaMalloc and cudaFree, for use within another API call.
void* allocate_device_memory(std::size_t bytes);
void free_device_memory(void* pointer);

// Makes exactly the memory of `device` and its enabled peers accessible.
void grant_kernel_access(const Device& device);

// Makes the allocation that contains `pointer` accessible. Does nothing for host memory.
void grant_copy_access(const void* pointer);

void revoke_device_memory_access();

}  // namespace rungs::emulator
