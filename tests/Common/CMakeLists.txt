add_unit_tests(common_tests flags_test.cpp files_test.cpp)
add_test_program(find_gpu find_gpu.cpp)
