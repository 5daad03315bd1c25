// OpenGL buffers that kernels overwrite. Mapping one allocates device memory, and unmapping it
// uploads that memory. This needs the calling thread's OpenGL context to be current, as CUDA does.
#define GL_GLEXT_PROTOTYPES
#include <cuda_gl_interop.h>

#include <memory>

#include "api_call.hpp"
#include "handle_table.hpp"
#include "memory.hpp"
#include "streams.hpp"

namespace rungs::emulator {
namespace {

struct GlResource {
  GLuint buffer;
  std::size_t bytes;
  void* mapped_data = nullptr;
};

using ResourceTable = HandleTable<cudaGraphicsResource_t, GlResource>;

GlResource& get_resource(cudaGraphicsResource_t handle, bool is_mapped) {
  GlResource& resource = *ResourceTable::get(handle);
  require((resource.mapped_data != nullptr) == is_mapped, cudaErrorIllegalState);
  return resource;
}

}  // namespace
}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* handle, GLuint buffer,
                                         unsigned flags) {
  return run_api_call([&] {
    require(flags == cudaGraphicsRegisterFlagsWriteDiscard, cudaErrorNotSupported);
    GLint64 bytes = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &bytes);
    require(bytes > 0, cudaErrorInvalidValue);
    *handle = ResourceTable::insert(
        std::make_shared<GlResource>(GlResource{buffer, static_cast<std::size_t>(bytes)}));
  });
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t handle) {
  return run_api_call([&] {
    free_device_memory(ResourceTable::get(handle)->mapped_data);
    ResourceTable::erase(handle);
  });
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* handles,
                                     cudaStream_t /*stream*/) {
  return run_api_call([&] {
    for (int i = 0; i < count; ++i) {
      GlResource& resource = get_resource(handles[i], false);
      resource.mapped_data = allocate_device_memory(resource.bytes);
    }
  });
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void** data, std::size_t* bytes,
                                                 cudaGraphicsResource_t handle) {
  return run_api_call([&] {
    const GlResource& resource = get_resource(handle, true);
    *data = resource.mapped_data;
    *bytes = resource.bytes;
  });
}

// OpenGL sees the work of `stream` alone.
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* handles,
                                       cudaStream_t stream) {
  return run_api_call([&] {
    get_stream(stream)->run_all();
    for (int i = 0; i < count; ++i) {
      GlResource& resource = get_resource(handles[i], true);
      grant_copy_access(resource.mapped_data);
      glBindBuffer(GL_COPY_WRITE_BUFFER, resource.buffer);
      glBufferSubData(GL_COPY_WRITE_BUFFER, 0, resource.bytes, resource.mapped_data);
      free_device_memory(std::exchange(resource.mapped_data, nullptr));
    }
  });
}
