cmake_minimum_required(VERSION 4.4)
project(MC_EstimatePiQ LANGUAGES CXX)
include(../../../cmake/Rungs.cmake)
require_folder(../MonteCarloPi)

add_sample(main.cpp LINK pi_batch)
