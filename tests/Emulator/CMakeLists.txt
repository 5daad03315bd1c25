# A real GPU runs these too, which checks the emulator against it.
if(RUNGS_HAVE_CUDA)
  add_unit_tests(cuda_conformance_tests GPU_SOURCES conformance_test.cu)
endif()
if(NOT RUNGS_EMULATE)
  return()
endif()

add_unit_tests(emulator_tests GPU_SOURCES kernel_errors_test.cu runtime_errors_test.cu)

# Appends to `mutants` a copy of a sample's source in which `new_text` replaces `old_text`. The
# linker prefers the copy to the original, which is in a static library.
function(add_mutant source old_text new_text)
  set(source ${RUNGS_ROOT}/Samples/${source})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} original)
  string(REPLACE "${old_text}" "${new_text}" mutated "${original}")
  if(mutated STREQUAL original)
    message(FATAL_ERROR "${source} does not contain \"${old_text}\", which a test replaces")
  endif()
  cmake_path(GET source FILENAME name)
  file(CONFIGURE OUTPUT ${name} CONTENT "@mutated@" @ONLY)
  set(mutants ${mutants} ${CMAKE_CURRENT_BINARY_DIR}/${name} PARENT_SCOPE)
endfunction()

add_mutant(6_Performance/miniNbody/rungs/block.cu "__syncthreads();  // The tile is whole" "//")
add_mutant(6_Performance/miniNbody/rungs/unroll.cu "__syncthreads();  // Everyone has read" "//")
add_mutant(5_Domain_Specific/nbody/solver/gpu_part.cu
  "cudaStreamWaitEvent(stream(), other.signal_)" "cudaSetDevice(other.gpu_index_)")
add_mutant(5_Domain_Specific/nbody/forces/reference_kernel.cu
  "delivery.add(i, " "delivery.add(i + 1, ")
add_unit_tests(planted_fault_tests planted_faults_test.cpp GPU_SOURCES ${mutants} LINK mini_nbody)
