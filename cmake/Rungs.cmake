# Toolchain and shared targets. The superbuild includes this, and so does a sample built alone.
option(RUNGS_EMULATE "Run the GPU code on the CPU, in Emulator/" OFF)
if(RUNGS_EMULATE)
  # Before the include guard, so that it is the first install rule of every sample's directory.
  install(CODE [[message(FATAL_ERROR
    "An emulator build cannot be installed or packaged: it would pass health checks with no GPU.")]]
    ALL_COMPONENTS)
endif()
include_guard(GLOBAL)

set(RUNGS_VERSION 1.0.0)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH RUNGS_ROOT)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "Rungs needs GCC 13 or later, and ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer one, and remove the build folder.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and a scan preprocesses every file again.
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # Static libraries then compile in parallel.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # A CUDA toolkit is often unknown to the loader.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX /opt/rungs CACHE PATH "The tree keeps its layout there" FORCE)
endif()
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
enable_testing()

option(RUNGS_PTX_ONLY "With no GPU visible, compile only the oldest architecture's PTX" OFF)
if(RUNGS_EMULATE)
  include(${CMAKE_CURRENT_LIST_DIR}/Emulator.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/AddSample.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Adds a folder of the suite once, at the same place in every build tree. A sample calls this for
# the folders it links to, so that it also builds alone.
function(require_folder folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  get_property(added GLOBAL PROPERTY RUNGS_FOLDERS)
  if(NOT folder IN_LIST added)
    set_property(GLOBAL APPEND PROPERTY RUNGS_FOLDERS "${folder}")
    file(RELATIVE_PATH relative "${RUNGS_ROOT}" "${folder}")
    add_subdirectory("${folder}" "${CMAKE_BINARY_DIR}/${relative}")
  endif()
endfunction()

require_folder("${RUNGS_ROOT}/Common")
if(RUNGS_EMULATE)
  require_folder("${RUNGS_ROOT}/Emulator")
endif()
