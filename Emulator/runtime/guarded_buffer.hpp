// The storage behind device, pinned and shared memory. It detects invalid accesses.
//
//   | guard pages | canary | data | canary | guard pages |
//
// The data ends as close to the guard pages as its alignment allows. An access to those aborts at
// once. A write to a canary aborts after the kernel; under the address sanitizer any access does.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace rungs::emulator {

class GuardedBuffer {
 public:
  // The data is poisoned. Throws ApiError if the host has too little memory.
  GuardedBuffer(std::string description, std::size_t bytes, std::size_t alignment);
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer();

  std::byte* data() const { return data_.data(); }
  std::size_t size() const { return data_.size(); }

  // Sets every bit, which makes each float a NaN.
  void poison();
  void set_accessible(bool is_accessible);

  // Returns the buffer whose data, canaries or guard pages contain `address`, or null.
  static GuardedBuffer* find(const void* address);
  static void check_all_canaries();

 private:
  [[noreturn]] void report_access(const char* kind, const std::byte* address) const;
  static void install_fault_handler();

  std::string description_;
  std::span<std::byte> mapping_;
  std::span<std::byte> pages_;  // The data and the canaries.
  std::span<std::byte> data_;
  bool is_accessible_ = false;
};

}  // namespace rungs::emulator
