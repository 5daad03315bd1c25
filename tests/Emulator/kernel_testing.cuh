#pragma once

#include <gmock/gmock.h>

#include <gpu_testing.hpp>
#include <rungs/cuda.hpp>
#include <vector>

namespace rungs::test {

template <class T>
std::vector<T> download(const Buffer<T>& buffer, cudaStream_t stream = nullptr) {
  std::vector<T> values(buffer.size());
  copy_async(values.data(), buffer.data(), values.size(), stream);
  check(cudaStreamSynchronize(stream), "downloading a buffer");
  return values;
}

static __global__ void fill_array(int* array, int value) { array[threadIdx.x] = value; }

}  // namespace rungs::test
