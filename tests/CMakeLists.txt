find_package(GTest REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
include(GoogleTest)

# Each test writes an XML report here, for tools/summarize_tests.py.
set(results_directory ${CMAKE_BINARY_DIR}/test-results)
# Tests run in parallel, so idle OpenMP threads must not spin.
set(test_environment OMP_WAIT_POLICY=passive RUNGS_EMULATED_GPUS=2)

add_library(rungs_test_support STATIC support/gpu_testing.cpp)
target_link_libraries(rungs_test_support PUBLIC Rungs::common GTest::gmock_main)

# A program that the tests or the benchmark run, such as a peer to measure ours against.
# add_test_program(<target> <source>... [GPU_SOURCES <source>...] [LINK <target>...])
function(add_test_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  add_executable(${target})
  add_sources(${target} ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${target} PRIVATE ${RUNGS_ROOT}/tests/support)
  target_link_libraries(${target} PRIVATE ${arg_LINK} Rungs::common)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
endfunction()

# The same, for a GoogleTest program. Its tests have its name as their label.
function(add_unit_tests target)
  add_test_program(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE rungs_test_support)
  reduce_optimization(${target})
  # With clang as its host, nvcc takes each test's registration for an unused member.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-diag-suppress=177>)
  set_property(TARGET ${target} PROPERTY TEST_LAUNCHER env ${test_environment})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
    XML_OUTPUT_DIR ${results_directory} PROPERTIES LABELS ${target} TIMEOUT 300)
endfunction()

# So that they meet the warnings and the linter. test_install.py builds them as their users do.
add_test_program(cluster ../examples/cluster.cpp LINK Rungs::nbody)
add_test_program(shift ../examples/shift.cpp LINK Rungs::stereo)

add_subdirectory(Common)
add_subdirectory(Emulator)
file(GLOB_RECURSE suites CONFIGURE_DEPENDS Samples/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# CTest shows a pytest run as skipped if any of its cases was, or if none applies to this build.
function(add_pytest name script selection)
  set(skip_exit_code 77)
  # The unit tests run emulated threads in forward order, so each kernel meets both orders.
  set(environment ${test_environment} RUNGS_EMULATED_ORDER=reverse
    RUNGS_BUILD=${CMAKE_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1)
  string(MAKE_C_IDENTIFIER ${name} report_name)
  add_test(NAME ${name} COMMAND ${PYTEST} ${CMAKE_CURRENT_SOURCE_DIR}/${script} -m ${selection}
    --junit-xml=${results_directory}/${report_name}.xml --skip-exit-code=${skip_exit_code})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skip_exit_code} TIMEOUT 900 COST 100
    ENVIRONMENT "${environment}")
endfunction()

# A file's GPU cases, and those that the emulator cannot run, are tests of their own.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  if(RUNGS_EMULATE AND text MATCHES "pytestmark = [^\n]*mark.native" OR
     NOT RUNGS_EMULATE AND text MATCHES "pytestmark = [^\n]*mark.emulator")
    continue()
  endif()
  if(NOT text MATCHES "pytestmark = [^\n]*mark.gpu")
    add_pytest(${script} ${script} "not gpu")
  endif()
  if(text MATCHES "pytest.mark.gpu|on_device")
    add_pytest(${script}:gpu ${script} "gpu and not hardware")
  endif()
  if(text MATCHES "\n@pytest.mark.hardware")
    add_pytest(${script}:hardware ${script} hardware)
  endif()
endforeach()
if(TEST test_clean_build.py)
  set_tests_properties(test_clean_build.py PROPERTIES LABELS clean-build TIMEOUT 2400 COST 1000)
endif()
