#pragma once

#include <cstddef>
#include <memory>
#include <rungs/cuda.hpp>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

constexpr int WarpSize = 32;

// One allocation that holds all of a method's arrays, and outlives it to serve the next job.
class Workspace {
 public:
  template <class T>
  struct Array {
    Array(T*& pointer, std::size_t count) : pointer(pointer), bytes(count * sizeof(T)) {}
    T*& pointer;
    std::size_t bytes;
  };

  // Points each array at its own part. A job that cannot fit is refused before allocating.
  template <class... T>
  void share_out(const Job& job, Array<T>... arrays) {
    const std::size_t total = (round_up(arrays.bytes, Alignment) + ...);
    if (total > memory_.size()) {
      memory_ = {};
      require_device_memory(total, describe(job));
      memory_ = Buffer<std::byte>(total);
    }
    std::byte* next = memory_.data();
    ((arrays.pointer = reinterpret_cast<T*>(next), next += round_up(arrays.bytes, Alignment)), ...);
  }

  std::size_t bytes() const { return memory_.size(); }

 private:
  static constexpr std::size_t Alignment = 512;  // Enough for a texture.
  Buffer<std::byte> memory_;
};

// One way to match on a GPU, set up for one job.
class GpuMethod {
 public:
  virtual ~GpuMethod() = default;
  virtual void enqueue(const ImageView& left, const ImageView& right, float* disparities,
                       cudaStream_t stream) = 0;
};

std::unique_ptr<GpuMethod> make_textbook_sad(const Job& job, Workspace& workspace);
std::unique_ptr<GpuMethod> make_running_sums_sad(const Job& job, Workspace& workspace);
std::unique_ptr<GpuMethod> make_gpu_sgm(const Job& job, Workspace& workspace);

}  // namespace rungs::stereo
