cmake_minimum_required(VERSION 4.4)
project(MC_EstimatePiInlineQ LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)
require_folder(../MonteCarloPi)

add_sample_library(pi_inline_q cpu.cpp GPU_SOURCES gpu.cu)
target_link_libraries(pi_inline_q PUBLIC pi_engine)
add_sample(main.cpp LINK pi_inline_q)
