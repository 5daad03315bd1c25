#include "block_memory.hpp"

#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "api_call.hpp"
#include "devices.hpp"
#include "emulator/shared_memory.hpp"
#include "guarded_buffer.hpp"

namespace rungs::emulator {

struct SharedAllocation {
  SharedAllocation(const std::string& name, std::size_t bytes, std::size_t alignment)
      : buffer("shared variable " + name, bytes, alignment) {}

  GuardedBuffer buffer;
  std::uint64_t block_serial = 0;  // Of the last block that declared it.
};

namespace {

std::uint64_t block_serial = 0;
std::size_t declared_bytes = 0;
GuardedBuffer* dynamic_buffer = nullptr;

}  // namespace

void reset_block_memory(std::size_t dynamic_bytes) {
  ++block_serial;
  declared_bytes = dynamic_bytes;
  if (dynamic_buffer == nullptr || dynamic_buffer->size() != dynamic_bytes) {
    constexpr std::size_t Alignment = 16;
    delete std::exchange(dynamic_buffer,
                         new GuardedBuffer("dynamic shared memory", dynamic_bytes, Alignment));
  }
  dynamic_buffer->poison();
}

void* get_dynamic_shared_data() { return dynamic_buffer->data(); }

SharedAllocation& allocate_shared(const char* name, std::size_t bytes, std::size_t alignment) {
  static auto& allocations = *new std::deque<SharedAllocation>;
  return allocations.emplace_back(name, bytes, alignment);
}

void* get_shared_data(const SharedAllocation& allocation) { return allocation.buffer.data(); }

void declare_shared(SharedAllocation& allocation) {
  if (std::exchange(allocation.block_serial, block_serial) == block_serial) return;
  allocation.buffer.poison();
  declared_bytes += allocation.buffer.size();
  if (declared_bytes > MaxSharedBytesPerBlock)
    abort_with("the block uses %zu bytes of shared memory, and the limit is %zu", declared_bytes,
               MaxSharedBytesPerBlock);
}

}  // namespace rungs::emulator
