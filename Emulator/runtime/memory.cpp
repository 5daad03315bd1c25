#include "memory.hpp"

#include <cstring>
#include <map>
#include <memory>
#include <string>

#include "api_call.hpp"
#include "emulator/launch.hpp"
#include "guarded_buffer.hpp"
#include "streams.hpp"

namespace rungs::emulator {
namespace {

constexpr std::size_t Alignment = 256;

struct Allocation {
  std::unique_ptr<GuardedBuffer> buffer;
  Device* device;  // Null for pinned host memory.
};

// By the address of the data.
std::map<const void*, Allocation>& get_allocations() {
  static auto& allocations = *new std::map<const void*, Allocation>;
  return allocations;
}

// Returns null for pageable host memory.
Allocation* find_allocation(const void* pointer) {
  const GuardedBuffer* buffer = GuardedBuffer::find(pointer);
  if (buffer == nullptr) return nullptr;
  const auto entry = get_allocations().find(buffer->data());
  return entry == get_allocations().end() ? nullptr : &entry->second;
}

bool is_device_memory(const void* pointer) {
  const Allocation* allocation = find_allocation(pointer);
  return allocation != nullptr && allocation->device != nullptr;
}

void require_in_bounds(const void* pointer, std::size_t bytes) {
  require(pointer != nullptr, cudaErrorInvalidValue);
  const GuardedBuffer* buffer = GuardedBuffer::find(pointer);
  if (buffer == nullptr) return;
  const std::size_t offset = static_cast<const std::byte*>(pointer) - buffer->data();
  require(offset <= buffer->size() && bytes <= buffer->size() - offset, cudaErrorInvalidValue);
}

std::size_t get_free_bytes(const Device& device) {
  return device.settings.free_bytes - device.allocated_bytes;
}

void* allocate(std::size_t bytes, Device* device) {
  if (bytes == 0) return nullptr;
  auto buffer = std::make_unique<GuardedBuffer>(
      device ? "an allocation on GPU " + std::to_string(device->index) : "a pinned allocation",
      bytes, Alignment);
  void* data = buffer->data();
  get_allocations()[data] = {std::move(buffer), device};
  if (device) device->allocated_bytes += bytes;
  return data;
}

// As in CUDA, it first waits for the owning device, or for all devices if the memory is pinned.
void deallocate(void* pointer, bool is_on_device) {
  if (pointer == nullptr) return;
  require(get_allocations().contains(pointer) && is_device_memory(pointer) == is_on_device,
          cudaErrorInvalidValue);
  const auto& [buffer, device] = get_allocations()[pointer];
  run_streams(device);
  if (device) device->allocated_bytes -= buffer->size();
  get_allocations().erase(pointer);
}

// The copy is deferred for pageable memory too: CUDA may stage it, but does not promise to.
void enqueue_copy(void* destination, const void* source, std::size_t bytes, cudaMemcpyKind kind,
                  Stream& stream) {
  if (bytes == 0) return;
  require_in_bounds(destination, bytes);
  require_in_bounds(source, bytes);
  if (kind != cudaMemcpyDefault) {
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    require(is_device_memory(source) == from_device && is_device_memory(destination) == to_device,
            cudaErrorInvalidMemcpyDirection);
  }
  stream.enqueue([=] {
    grant_copy_access(destination);
    grant_copy_access(source);
    std::memcpy(destination, source, bytes);
  });
}

}  // namespace

void* allocate_device_memory(std::size_t bytes) {
  Device& device = get_current_device();
  require(bytes <= get_free_bytes(device), cudaErrorMemoryAllocation);
  return allocate(bytes, &device);
}

void free_device_memory(void* pointer) { deallocate(pointer, true); }

void grant_kernel_access(const Device& device) {
  for (const auto& [data, allocation] : get_allocations())
    allocation.buffer->set_accessible(allocation.device == nullptr ||
                                      allocation.device == &device ||
                                      device.enabled_peers.contains(allocation.device->index));
}

void grant_copy_access(const void* pointer) {
  if (const Allocation* allocation = find_allocation(pointer))
    allocation->buffer->set_accessible(true);
}

void revoke_device_memory_access() {
  for (const auto& [data, allocation] : get_allocations())
    allocation.buffer->set_accessible(allocation.device == nullptr);
}

void check_kernel_argument(const char* kernel_name, const volatile void* pointer) {
  run_api_call([&] {
    const void* address = const_cast<const void*>(pointer);
    if (address != nullptr && find_allocation(address) == nullptr)
      abort_with("argument %p of kernel %s points to neither device nor pinned memory", address,
                 kernel_name);
  });
}

}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return run_api_call([&] {
    *free_bytes = get_free_bytes(get_current_device());
    *total_bytes = DeviceMemoryBytes;
  });
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return run_api_call([&] { *pointer = allocate_device_memory(bytes); });
}

// With unified addressing all pinned memory is mapped and portable, so `flags` has no effect.
cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return run_api_call([&] {
    get_current_device();
    require(bytes <= DeviceMemoryBytes, cudaErrorMemoryAllocation);
    *pointer = allocate(bytes, nullptr);
  });
}

cudaError_t cudaFree(void* pointer) {
  return run_api_call([&] { free_device_memory(pointer); });
}

cudaError_t cudaFreeHost(void* pointer) {
  return run_api_call([&] { deallocate(pointer, false); });
}

cudaError_t cudaMemsetAsync(void* destination, int value, std::size_t bytes, cudaStream_t stream) {
  return run_api_call([&] {
    if (bytes == 0) return;
    require(find_allocation(destination) != nullptr, cudaErrorInvalidValue);
    require_in_bounds(destination, bytes);
    get_stream(stream)->enqueue([=] {
      grant_copy_access(destination);
      std::memset(destination, value, bytes);
    });
  });
}

cudaError_t cudaMemcpyAsync(void* destination, const void* source, std::size_t bytes,
                            cudaMemcpyKind kind, cudaStream_t stream) {
  return run_api_call([&] { enqueue_copy(destination, source, bytes, kind, *get_stream(stream)); });
}

cudaError_t cudaMemcpy(void* destination, const void* source, std::size_t bytes,
                       cudaMemcpyKind kind) {
  return run_api_call([&] {
    Stream& stream = *get_stream(nullptr);
    enqueue_copy(destination, source, bytes, kind, stream);
    stream.run_all();
  });
}
