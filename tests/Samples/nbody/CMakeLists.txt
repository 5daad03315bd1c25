add_unit_tests(nbody_tests forces_test.cpp partition_test.cpp faults_test.cpp files_test.cpp
  fuzz_test.cpp LINK nbody_core hwy::hwy)
