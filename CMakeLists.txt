cmake_minimum_required(VERSION 4.4)
project(Rungs LANGUAGES CXX)
include(cmake/Rungs.cmake)

# A sample is any folder with a manifest.
file(GLOB manifests CONFIGURE_DEPENDS Samples/*/*/NsightEclipse.xml)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  require_folder("${folder}")
endforeach()

include(cmake/Package.cmake)

option(RUNGS_TESTS "Build the tests and the benchmark's peers" OFF)
if(RUNGS_TESTS)
  add_subdirectory(tests)
endif()
