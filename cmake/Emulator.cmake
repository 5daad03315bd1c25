# Replaces Cuda.cmake when RUNGS_EMULATE is on: the C++ compiler builds the .cu files, and the
# programs link Emulator/ as their CUDA runtime.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  message(FATAL_ERROR "The emulator needs GCC, and the compiler is ${CMAKE_CXX_COMPILER_ID}.")
endif()
find_package(CUDAToolkit 12 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
message(STATUS "Emulating GPUs, with the headers of CUDA ${CUDAToolkit_VERSION}")
set(RUNGS_HAVE_CUDA ON)
set(RUNGS_CUDA_RUNTIME $<BUILD_LOCAL_INTERFACE:rungs_emulator>)

# The address sanitizer's fake stacks, one for each fiber, would make kernels six times slower.
set(RUNGS_FIBER_OPTIONS --param=asan-use-after-return=0)

# Marks the .cu files among the arguments for the C++ compiler.
function(emulate_cuda_sources)
  set(sources ${ARGN})
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set(translator ${RUNGS_ROOT}/Emulator/translate_cuda.py)
  set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX OBJECT_DEPENDS ${translator})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS
    -no-integrated-cpp -wrapper ${Python3_EXECUTABLE},${translator}
    -include emulator/cuda_language.hpp
    -Wno-unknown-pragmas  # #pragma unroll
    -fno-strict-aliasing  # Kernels reinterpret memory for vector loads.
    -march=native -fno-math-errno  # fma() and sqrt() become single instructions.
    $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mno-avx512f>  # Highway 1.0 rejects it.
    ${RUNGS_FIBER_OPTIONS} -g)
endfunction()
