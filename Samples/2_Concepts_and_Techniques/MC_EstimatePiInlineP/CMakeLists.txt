cmake_minimum_required(VERSION 4.4)
project(MC_EstimatePiInlineP LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)
require_folder(../MonteCarloPi)

add_sample_library(pi_inline_p cpu.cpp xorwow_lanes.cpp GPU_SOURCES textbook.cu keyed.cu)
target_link_libraries(pi_inline_p PUBLIC pi_engine)
add_sample(main.cpp LINK pi_inline_p)
