# Finds the CUDA toolkit and picks the architectures. Sets RUNGS_HAVE_CUDA, and
# RUNGS_CUDA_RUNTIME to the library that implements the runtime API.
option(RUNGS_CUDA "Build the GPU back ends if a CUDA toolkit is found" ON)
set(RUNGS_HAVE_CUDA OFF)
if(NOT RUNGS_CUDA)
  return()
endif()

find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
  HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(WARNING
    "No CUDA toolkit (nvcc) was found, so only the CPU back ends are built. For the GPU ones, "
    "install CUDA 12 or 13 from https://developer.nvidia.com/cuda-downloads and put nvcc on PATH.")
  return()
endif()

# The visible GPUs, if this toolkit knows them all; else a list whose PTX covers every other GPU.
function(default_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(SORT known COMPARE NATURAL)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE visible RESULT_VARIABLE failed ERROR_QUIET)
  string(REPLACE "." "" visible "${visible}")
  string(REGEX MATCHALL "[0-9]+" visible "${visible}")
  list(REMOVE_DUPLICATES visible)
  set(unknown ${visible})
  list(REMOVE_ITEM unknown ${known})
  list(GET known 0 oldest)
  if(RUNGS_PTX_ONLY AND (failed OR NOT visible))
    set(${result} ${oldest}-virtual PARENT_SCOPE)
  elseif(failed OR unknown OR NOT visible)
    set(${result} ${oldest} 80-real 90 PARENT_SCOPE)
  else()
    set(${result} ${visible} PARENT_SCOPE)
  endif()
endfunction()

# The default is not cached, so it follows the machine that configures the build.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  default_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()

# Each nvcc refuses compilers that are newer than itself, so .cu files may need an older g++.
function(accepted_by_nvcc result compiler)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -ccbin ${compiler} -E -x cu /dev/null
    RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(refused)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

if(NOT DEFINED ENV{CUDAHOSTCXX})
  find_program(CMAKE_CUDA_HOST_COMPILER NAMES ${CMAKE_CXX_COMPILER} g++-15 g++-14 g++-13 g++-12
    VALIDATOR accepted_by_nvcc)
  if(NOT CMAKE_CUDA_HOST_COMPILER)
    message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} accepts none of the C++ compilers here. Install a "
      "newer CUDA toolkit, or an older g++ for it to use; CUDAHOSTCXX names one of your own. "
      "-DRUNGS_CUDA=OFF builds the CPU back ends alone.")
  endif()
endif()

enable_language(CUDA)
# Link with the C++ compiler's standard library, not with the older one of nvcc's g++.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
# This nvcc's libraries come first, or CMake takes those of another toolkit in /usr/local/lib.
set(toolkit_libraries ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
list(FILTER toolkit_libraries EXCLUDE REGEX "/stubs$")
list(APPEND CMAKE_LIBRARY_PATH ${toolkit_libraries})
find_package(CUDAToolkit 12 REQUIRED)
message(STATUS "CUDA ${CUDAToolkit_VERSION}, architectures ${CMAKE_CUDA_ARCHITECTURES}, "
  "hosted by ${CMAKE_CUDA_HOST_COMPILER_ID} ${CMAKE_CUDA_HOST_COMPILER_VERSION}")
set(RUNGS_HAVE_CUDA ON)
set(RUNGS_CUDA_RUNTIME CUDA::cudart_static)

set(CMAKE_CUDA_STANDARD 20)  # The newest that nvcc knows before 13.3.
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
