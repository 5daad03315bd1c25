cmake_minimum_required(VERSION 4.4)
project(nbody LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)

file(GLOB host_sources CONFIGURE_DEPENDS model/*.cpp io/*.cpp forces/*.cpp solver/*.cpp runs/*.cpp)
file(GLOB gpu_sources CONFIGURE_DEPENDS forces/*.cu solver/*.cu)
add_sample_library(nbody_core ${host_sources} GPU_SOURCES ${gpu_sources})
# Neither flag changes a result, but without them a root or a choice is not vectorised.
set_source_files_properties(forces/reference.cpp
  PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
export_library(nbody_core nbody
  model/bodies.hpp model/diagnostics.hpp model/starts.hpp io/run_record.hpp io/snapshot.hpp
  forces/sources.hpp parallel/share.hpp parallel/team.hpp solver/config.hpp solver/solver.hpp)
add_sample_library(nbody_cli cli/devices.cpp cli/options.cpp cli/report.cpp cli/run.cpp cli/scene.cpp)
target_link_libraries(nbody_cli PUBLIC nbody_core)
add_sample(main.cpp viewer/launch.cpp LINK nbody_cli)
add_subdirectory(viewer)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  add_companion(nbody-mpi bin main_mpi.cpp parallel/mpi_team.cpp LINK nbody_cli MPI::MPI_CXX)
else()
  message(STATUS "nbody-mpi is not built: it needs MPI (libopenmpi-dev)")
endif()
