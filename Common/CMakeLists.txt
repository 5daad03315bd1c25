add_library(rungs_flags STATIC rungs/flags.cpp)
target_include_directories(rungs_flags PRIVATE .)
target_link_libraries(rungs_flags PRIVATE CLI11::CLI11 fmt::fmt)

add_library(rungs_common INTERFACE)
add_library(Rungs::common ALIAS rungs_common)
target_include_directories(rungs_common INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(rungs_common INTERFACE RUNGS_HAVE_CUDA=$<BOOL:${RUNGS_HAVE_CUDA}>)
target_link_libraries(rungs_common INTERFACE
  $<BUILD_LOCAL_INTERFACE:rungs_flags> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  fmt::fmt ${RUNGS_CUDA_RUNTIME})
target_compile_features(rungs_common INTERFACE cxx_std_23)
set_target_properties(rungs_common PROPERTIES EXPORT_NAME common)
install(TARGETS rungs_common EXPORT Rungs INCLUDES DESTINATION include)
install(DIRECTORY rungs DESTINATION include PATTERN flags.* EXCLUDE)
