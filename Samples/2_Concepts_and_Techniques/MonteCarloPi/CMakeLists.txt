# What the four MC_EstimatePi samples share. Each of them adds this folder.
add_sample_library(pi_engine
  model/statistics.cpp cpu/screen.cpp driver/options.cpp driver/simulate.cpp driver/run_sample.cpp)

if(TARGET CUDA::curand)
  add_sample_library(pi_batch batch/generator.cpp GPU_SOURCES batch/batch_counter.cu)
  target_link_libraries(pi_batch PUBLIC pi_engine CUDA::curand)
endif()
