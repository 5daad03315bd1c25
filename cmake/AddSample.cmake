# The functions that a sample's CMakeLists.txt calls.
find_program(XSLTPROC xsltproc REQUIRED)

# Adds sources to a target. Those after GPU_SOURCES are left out of a build without CUDA.
function(add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "GPU_SOURCES")
  target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  if(RUNGS_HAVE_CUDA)
    target_sources(${target} PRIVATE ${arg_GPU_SOURCES})
  endif()
  if(RUNGS_EMULATE)
    emulate_cuda_sources(${arg_GPU_SOURCES})
  endif()
endfunction()

# For a target that takes far longer to compile than to run.
function(reduce_optimization target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)
endfunction()

# add_sample_library(<target> <source>... [GPU_SOURCES <source>...])
# Its headers are included by their path from the calling folder's parent: "nbody/io/tipsy.hpp".
function(add_sample_library target)
  add_library(${target} STATIC)
  add_sources(${target} ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH category)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${category}>)
  target_link_libraries(${target} PUBLIC Rungs::common PRIVATE hwy::hwy OpenMP::OpenMP_CXX)
endfunction()

# Gives a program the name and title that <rungs/sample_main.hpp> prints.
function(name_program target name title)
  target_compile_definitions(${target} PRIVATE RUNGS_SAMPLE_NAME="${name}"
    RUNGS_SAMPLE_TITLE="${title}" RUNGS_VERSION="${RUNGS_VERSION}")
endfunction()

function(link_from_bin name target)
  file(CREATE_LINK ${target} ${CMAKE_BINARY_DIR}/bin/${name} SYMBOLIC)
  install(FILES ${CMAKE_BINARY_DIR}/bin/${name} DESTINATION bin)
endfunction()

# Writes a sample's QA lines as a CTest script that works in the build tree and in an installed one.
# `count` is given because a list cannot tell one empty line from none.
function(add_qa_tests sample count lines)
  set(text "")
  foreach(number RANGE 1 ${count})
    list(POP_FRONT lines line)
    string(STRIP "${sample} ${line}" title)
    string(APPEND text
      "separate_arguments(words UNIX_COMMAND [==[${line}]==])\n"
      "add_test([==[${title}]==] \"\${CMAKE_CURRENT_LIST_DIR}/../../bin/${sample}\" \${words})\n"
      "set_tests_properties([==[${title}]==] PROPERTIES LABELS qa)\n")
  endforeach()
  set(script ${CMAKE_BINARY_DIR}/libexec/qa/${sample}.cmake)
  file(WRITE ${script} "${text}")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
  install(FILES ${script} DESTINATION libexec/qa)
endfunction()

# export_library(<target> <name> <header>...)
# Offers a sample's library to other projects as Rungs::<name>, through find_package(Rungs).
function(export_library target name)
  add_library(Rungs::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH category)
  target_sources(${target} INTERFACE FILE_SET HEADERS BASE_DIRS ${category} FILES ${ARGN})
  install(TARGETS ${target} EXPORT Rungs ARCHIVE DESTINATION lib FILE_SET HEADERS)
endfunction()

# add_sample(<source>... [GPU_SOURCES <source>...] [LINK <target>...])
# Makes the executable that this folder's manifest describes, its QA tests and its install rule.
# The manifest's compiler flags go to the CUDA sources of every target made so far in this folder.
function(add_sample)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LINK")
  set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/NsightEclipse.xml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
  execute_process(COMMAND ${XSLTPROC} --novalid ${RUNGS_ROOT}/cmake/manifest.xsl ${manifest}
    OUTPUT_VARIABLE variables COMMAND_ERROR_IS_FATAL ANY)
  cmake_language(EVAL CODE "${variables}")
  set(name ${manifest_name})
  set(sample_name ${name} PARENT_SCOPE)
  set(sample_title "${manifest_title}" PARENT_SCOPE)

  # Only a companion opens a window, and it looks for its own libraries.
  list(REMOVE_ITEM manifest_dependency X11 GL)
  foreach(dependency IN LISTS manifest_dependency)
    string(TOLOWER ${dependency} library)
    if(NOT TARGET CUDA::${library})
      message(STATUS "${name} is not built: it needs ${dependency} from the CUDA toolkit")
      return()
    endif()
  endforeach()

  add_executable(${name})
  add_sources(${name} ${arg_UNPARSED_ARGUMENTS})
  name_program(${name} ${name} "${manifest_title}")
  list(TRANSFORM manifest_library PREPEND CUDA::)
  target_link_libraries(${name} PRIVATE ${arg_LINK} Rungs::common ${manifest_library})
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${manifest_flag}>")
  endforeach()
  # The manifest's test reads from this map which CUDA calls the program really makes.
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/maps ${CMAKE_BINARY_DIR}/bin)
  target_link_options(${name} PRIVATE LINKER:--cref,-Map=${CMAKE_BINARY_DIR}/maps/${name}.map)

  file(RELATIVE_PATH folder ${RUNGS_ROOT} ${CMAKE_CURRENT_SOURCE_DIR})
  set(binary_folder ${CMAKE_BINARY_DIR}/${folder})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${binary_folder})
  link_from_bin(${name} ../${folder}/${name})
  install(TARGETS ${name} DESTINATION ${folder})
  install(FILES ${manifest} README.md DESTINATION ${folder})
  foreach(file IN LISTS manifest_file)
    configure_file(${RUNGS_ROOT}/${file} ${binary_folder}/${file} COPYONLY)
    install(FILES ${RUNGS_ROOT}/${file} DESTINATION ${folder}/data)
  endforeach()

  add_qa_tests(${name} ${manifest_qatest_count} "${manifest_qatest}")
endfunction()

# add_companion(<name> <bin|libexec> <source>... [GPU_SOURCES <source>...] [LINK <target>...])
# Another program of the sample just added, answering to the sample's name. It stays out of Samples/,
# where QA scripts run every executable they find.
function(add_companion name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LINK")
  add_executable(${name})
  add_sources(${name} ${arg_UNPARSED_ARGUMENTS})
  name_program(${name} ${sample_name} "${sample_title}")
  target_link_libraries(${name} PRIVATE ${arg_LINK} Rungs::common)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/${folder})
  install(TARGETS ${name} DESTINATION ${folder})
endfunction()
