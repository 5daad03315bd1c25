add_unit_tests(pi_tests statistics_test.cpp driver_test.cpp screen_test.cpp inline_test.cpp
  GPU_SOURCES screen_gpu_test.cu LINK pi_inline_p pi_inline_q hwy::hwy)

if(TARGET pi_batch)
  add_unit_tests(pi_curand_tests batch_test.cpp GPU_SOURCES generators_test.cu
    LINK pi_batch pi_inline_p)
  add_test_program(curand_host_loop curand_host_loop.cpp LINK pi_batch OpenMP::OpenMP_CXX)
endif()
