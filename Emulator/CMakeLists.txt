find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(OpenGL QUIET COMPONENTS OpenGL)

add_library(rungs_emulator STATIC
  runtime/api_call.cpp runtime/block_memory.cpp runtime/devices.cpp runtime/events.cpp
  runtime/graphs.cpp runtime/guarded_buffer.cpp runtime/kernels.cpp runtime/memory.cpp
  runtime/scheduler.cpp runtime/settings.cpp runtime/streams.cpp runtime/textures.cpp
  runtime/warp.cpp)
target_include_directories(rungs_emulator PUBLIC include PRIVATE ${RUNGS_ROOT}/Common)
target_include_directories(rungs_emulator SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(rungs_emulator PRIVATE Boost::context fmt::fmt)
target_compile_options(rungs_emulator PRIVATE ${RUNGS_FIBER_OPTIONS})
# So that gdb can print threadIdx and the other built-in variables.
set_source_files_properties(runtime/scheduler.cpp PROPERTIES COMPILE_OPTIONS -g)

# The linker takes these two from the archive only for programs that link cuRAND or OpenGL.
if(TARGET CUDA::curand)
  target_sources(rungs_emulator PRIVATE runtime/curand.cpp)
  foreach(name CreateGenerator DestroyGenerator GenerateUniform GenerateUniformDouble)
    target_link_options(rungs_emulator INTERFACE LINKER:--wrap=curand${name})
  endforeach()
endif()
if(OpenGL_FOUND)
  target_sources(rungs_emulator PRIVATE runtime/gl_interop.cpp)
endif()
