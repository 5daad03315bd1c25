cmake_minimum_required(VERSION 4.4)
project(stereoDisparity LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)

# The matcher, whose public header is stereo.hpp. It knows nothing of files.
add_sample_library(rungs_stereo
  matcher/cpu_matcher.cpp matcher/find_range.cpp matcher/job.cpp
  sad/cpu.cpp sad/reference.cpp sgm/cpu.cpp sgm/host_stages.cpp sgm/reference.cpp
  sgm/reference_filters.cpp
  GPU_SOURCES matcher/gpu_matcher.cpp sad/running_sums.cu sad/textbook.cu
  sgm/census.cu sgm/filters.cu sgm/gpu.cpp sgm/paths.cu)
export_library(rungs_stereo stereo stereo.hpp)

find_package(JPEG QUIET)
find_package(PNG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(EXIF QUIET IMPORTED_TARGET libexif)
endif()
find_library(NETPBM_LIBRARY netpbm)
if(NOT (JPEG_FOUND AND PNG_FOUND AND EXIF_FOUND AND NETPBM_LIBRARY))
  # A build of the suite may be for another sample. A build of this one, or of the tests, is not.
  set(severity STATUS)
  if(PROJECT_IS_TOP_LEVEL OR RUNGS_TESTS)
    set(severity FATAL_ERROR)
  endif()
  message(${severity} "stereoDisparity is not built: it needs pkg-config, libjpeg-dev, libpng-dev, "
    "libexif-dev and libnetpbm-dev")
  return()
endif()

add_sample_library(stereo_io
  io/calibration.cpp io/image.cpp io/jpeg.cpp io/maps.cpp io/orientation.cpp io/pair.cpp
  io/picture.cpp io/png.cpp io/pnm.cpp io/point_cloud.cpp)
target_link_libraries(stereo_io PRIVATE JPEG::JPEG PkgConfig::EXIF PNG::PNG ${NETPBM_LIBRARY})

add_sample_library(stereo_app
  app/check.cpp app/engine.cpp app/frame.cpp app/frame_list.cpp app/one_pair.cpp app/options.cpp
  app/outputs.cpp app/product_paths.cpp app/sequence.cpp
  GPU_SOURCES app/gpu_engine.cpp)
target_link_libraries(stereo_app PUBLIC Rungs::stereo stereo_io)

add_sample(main.cpp LINK stereo_app)
