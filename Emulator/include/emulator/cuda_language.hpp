// What nvcc declares implicitly. The build includes this header before each .cu file.
#pragma once

#include <cuda_runtime.h>

// These two must reach translate_cuda.py unexpanded.
#undef __shared__
#undef __launch_bounds__

// The scheduler assigns these at each context switch. They are constant within a GPU thread.
extern const uint3 threadIdx;
extern const uint3 blockIdx;
extern const dim3 blockDim;
extern const dim3 gridDim;

#include "emulator/atomics.hpp"
#include "emulator/intrinsics.hpp"
#include "emulator/launch.hpp"
#include "emulator/shared_memory.hpp"
#include "emulator/synchronization.hpp"
#include "emulator/texture.hpp"
