// Owners of CUDA resources, and the check that turns a CUDA status into an Error.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <rungs/error.hpp>
#include <string>
#include <type_traits>

namespace rungs {

inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or a later launch check would report this failure again.
  std::string text = std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status);
  if (status == cudaErrorNoKernelImageForDevice)
    text += "\nBuild again with this GPU's architecture in CMAKE_CUDA_ARCHITECTURES.";
  throw Error(text);
}

inline void check_launch() { check(cudaGetLastError(), "launching a kernel"); }

template <auto Release>
struct Releaser {
  template <class Handle>
  void operator()(Handle handle) const {
    Release(handle);
  }
};

// Move-only ownership of any CUDA handle that is a pointer.
template <class Handle, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

enum class Memory {
  Device,
  MappedHost,  // Pinned: the host and, zero-copy, every GPU use it through the same pointer.
};

// An uninitialised array.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size, Memory memory = Memory::Device) : size_(size) {
    void* data = nullptr;
    if (memory == Memory::Device) {
      check(cudaMalloc(&data, bytes()), "allocating device memory");
      data_ = {data, cudaFree};
    } else {
      check(cudaHostAlloc(&data, bytes(), cudaHostAllocMapped | cudaHostAllocPortable),
            "allocating pinned host memory");
      data_ = {data, cudaFreeHost};
    }
  }

  T* data() const { return static_cast<T*>(data_.get()); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  std::unique_ptr<void, cudaError_t (*)(void*)> data_{nullptr, nullptr};
  std::size_t size_ = 0;
};

class Stream {
 public:
  Stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    stream_.reset(stream);
  }

  operator cudaStream_t() const { return stream_.get(); }
  void wait() const { check(cudaStreamSynchronize(*this), "running kernels"); }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
};

class Event {
 public:
  explicit Event(unsigned flags = cudaEventDefault) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, flags), "creating an event");
    event_.reset(event);
  }

  operator cudaEvent_t() const { return event_.get(); }
  void record(cudaStream_t stream) const {
    check(cudaEventRecord(*this, stream), "recording an event");
  }
  void wait() const { check(cudaEventSynchronize(*this), "running kernels"); }

 private:
  Owned<cudaEvent_t, cudaEventDestroy> event_;
};

// Copies between any two kinds of memory, in the stream's order.
template <class T>
void copy_async(T* to, const T* from, std::size_t count, cudaStream_t stream) {
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream), "copying");
}

// The time that the GPU takes over what `enqueue` puts on the stream.
template <class Enqueue>
double gpu_time_ms(cudaStream_t stream, Enqueue&& enqueue) {
  const Event start;
  const Event stop;
  start.record(stream);
  enqueue();
  stop.record(stream);
  stop.wait();
  float ms = 0;
  check(cudaEventElapsedTime(&ms, start, stop), "reading a timer");
  return ms;
}

// Refuses a job that the current GPU cannot hold, before any of it is allocated.
inline void require_device_memory(std::size_t bytes, const std::string& job) {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for free memory");
  if (bytes > available)
    throw Error(job + " needs " + std::to_string(bytes >> 20) + " MiB of GPU memory, and " +
                std::to_string(available >> 20) + " MiB are free");
}

}  // namespace rungs
