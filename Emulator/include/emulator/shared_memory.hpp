// The types that translate_cuda.py substitutes for __shared__. One block runs at a time, so each
// declaration needs one instance.
#pragma once

#include <cstddef>

namespace rungs::emulator {

struct SharedAllocation;

// The allocation has guard pages, and exists until the process exits.
SharedAllocation& allocate_shared(const char* name, std::size_t bytes, std::size_t alignment);
void* get_shared_data(const SharedAllocation& allocation);

// The first call in each block poisons the allocation and counts it against the block's limit.
void declare_shared(SharedAllocation& allocation);

void* get_dynamic_shared_data();

template <class Layout>
class SharedVariable {
 public:
  explicit SharedVariable(const char* name)
      : allocation_(allocate_shared(name, sizeof(Layout), alignof(Layout))) {}

  Layout* operator->() const { return static_cast<Layout*>(get_shared_data(allocation_)); }
  void declare() const { declare_shared(allocation_); }

 private:
  SharedAllocation& allocation_;
};

// The initializer of an `extern __shared__` array of any element type.
struct DynamicSharedMemory {
  template <class T>
  operator T*() const {
    return static_cast<T*>(get_dynamic_shared_data());
  }
};

}  // namespace rungs::emulator
