add_unit_tests(stereo_tests agreement_test.cpp decoding_test.cpp library_test.cpp sgm_test.cpp
  GPU_SOURCES gpu_library_test.cpp LINK stereo_app hwy::hwy OpenMP::OpenMP_CXX)

# The benchmark's peer. OpenCV's own CMake files come only with all of its modules.
find_path(OPENCV_HEADERS opencv2/calib3d.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CALIB3D opencv_calib3d)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_FLANN opencv_flann)
if(OPENCV_HEADERS AND OPENCV_CALIB3D AND OPENCV_CORE AND OPENCV_FLANN)
  add_test_program(opencv_stereo opencv_stereo.cpp
    LINK stereo_app ${OPENCV_CALIB3D} ${OPENCV_CORE} ${OPENCV_FLANN} OpenMP::OpenMP_CXX)
  target_include_directories(opencv_stereo SYSTEM PRIVATE ${OPENCV_HEADERS})
endif()
