cmake_minimum_required(VERSION 4.4)
project(RungsExamples LANGUAGES CXX)
find_package(Rungs 1.0 REQUIRED)

add_executable(cluster cluster.cpp)
target_link_libraries(cluster PRIVATE Rungs::nbody)
add_executable(shift shift.cpp)
target_link_libraries(shift PRIVATE Rungs::stereo)
