// Replaces CUB's header, which needs nvcc. The order of the additions differs from CUB's.
#pragma once

namespace cub {

// For one-dimensional blocks.
template <class T, int ThreadCount>
class BlockReduce {
 public:
  struct TempStorage {
    T values[ThreadCount];
  };

  explicit BlockReduce(TempStorage& storage) : storage_(storage) {}

  // Only thread 0 receives the sum.
  T Sum(T value) {
    storage_.values[threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x == 0)
      for (int i = 1; i < ThreadCount; ++i) value = value + storage_.values[i];
    return value;
  }

 private:
  TempStorage& storage_;
};

}  // namespace cub
