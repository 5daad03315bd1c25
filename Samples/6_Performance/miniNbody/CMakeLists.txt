cmake_minimum_required(VERSION 4.4)
project(miniNbody LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)
require_folder(../../5_Domain_Specific/nbody)

add_sample_library(mini_nbody ladder.cpp rungs/pairs.cpp
  GPU_SOURCES rungs/orig.cu rungs/soa.cu rungs/block.cu rungs/unroll.cu rungs/registers.cu)
target_link_libraries(mini_nbody PUBLIC nbody_core)

# Flushing denormals is a rung of its own, so the flag is not in the manifest: it goes to a second
# compilation of soa.cu, and to the rungs above that.
if(RUNGS_HAVE_CUDA)
  set(ftz $<$<COMPILE_LANGUAGE:CUDA>:-ftz=true>)
  add_sample_library(mini_nbody_ftz GPU_SOURCES rungs/soa.cu)
  target_compile_options(mini_nbody_ftz PRIVATE ${ftz})
  target_compile_definitions(mini_nbody_ftz PRIVATE MAKE_RUNG=make_ftz)
  target_link_libraries(mini_nbody_ftz PRIVATE nbody_core)
  target_link_libraries(mini_nbody PRIVATE mini_nbody_ftz)
  set_property(SOURCE rungs/block.cu rungs/unroll.cu rungs/registers.cu
    APPEND PROPERTY COMPILE_OPTIONS ${ftz})
endif()
add_sample(main.cpp LINK mini_nbody)

foreach(variant orig soa ftz block unroll registers pairs)
  set(script ${CMAKE_BINARY_DIR}/bin/shmoo-cuda-nbody-${variant}.sh)
  link_from_bin(nbody-${variant} miniNbody)
  configure_file(shmoo.sh.in ${script} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${script} DESTINATION bin)
endforeach()
install(DIRECTORY phoronix/ DESTINATION phoronix USE_SOURCE_PERMISSIONS)
