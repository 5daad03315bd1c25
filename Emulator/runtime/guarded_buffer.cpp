#include "guarded_buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <map>
#include <rungs/arithmetic.hpp>
#include <utility>

#include "api_call.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace rungs::emulator {
namespace {

constexpr std::size_t GuardBytes = 1 << 20;
constexpr std::size_t MinLeadingCanaryBytes = 256;
constexpr std::byte CanaryValue{0xfe};

// By the end address of the mapping.
std::map<const std::byte*, GuardedBuffer*>& get_buffers() {
  static auto& buffers = *new std::map<const std::byte*, GuardedBuffer*>;
  return buffers;
}

std::array<std::span<std::byte>, 2> get_canaries(std::span<std::byte> pages,
                                                 std::span<std::byte> data) {
  const std::size_t offset = data.data() - pages.data();
  return {pages.first(offset), pages.subspan(offset + data.size())};
}

// One vectorized memcmp: all bytes are equal if the span equals itself shifted by one.
[[maybe_unused]] bool is_intact(std::span<const std::byte> canary) {
  return canary.empty() || (canary[0] == CanaryValue &&
                            std::memcmp(canary.data(), canary.data() + 1, canary.size() - 1) == 0);
}

}  // namespace

GuardedBuffer::GuardedBuffer(std::string description, std::size_t bytes, std::size_t alignment)
    : description_(std::move(description)) {
  install_fault_handler();
  const std::size_t aligned_bytes = round_up(bytes, alignment);
  const std::size_t page_bytes =
      round_up(aligned_bytes + MinLeadingCanaryBytes, sysconf(_SC_PAGESIZE));
  const std::size_t mapping_bytes = page_bytes + 2 * GuardBytes;
  void* mapping = mmap(nullptr, mapping_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(mapping != MAP_FAILED, cudaErrorMemoryAllocation);
  mapping_ = {static_cast<std::byte*>(mapping), mapping_bytes};
  pages_ = mapping_.subspan(GuardBytes, page_bytes);
  data_ = pages_.last(aligned_bytes).first(bytes);
  get_buffers()[std::to_address(mapping_.end())] = this;

  set_accessible(true);
  poison();
  for (const std::span<std::byte> canary : get_canaries(pages_, data_)) {
    std::ranges::fill(canary, CanaryValue);
#ifdef __SANITIZE_ADDRESS__
    ASAN_POISON_MEMORY_REGION(canary.data(), canary.size());
#endif
  }
}

GuardedBuffer::~GuardedBuffer() {
#ifdef __SANITIZE_ADDRESS__
  ASAN_UNPOISON_MEMORY_REGION(pages_.data(), pages_.size());
#endif
  get_buffers().erase(std::to_address(mapping_.end()));
  munmap(mapping_.data(), mapping_.size());
}

void GuardedBuffer::poison() { std::memset(data(), 0xff, size()); }

void GuardedBuffer::set_accessible(bool is_accessible) {
  if (std::exchange(is_accessible_, is_accessible) == is_accessible) return;
  const int protection = is_accessible ? PROT_READ | PROT_WRITE : PROT_NONE;
  if (mprotect(pages_.data(), pages_.size(), protection) != 0)
    abort_with("mprotect failed for %zu bytes of %s", size(), description_.c_str());
}

GuardedBuffer* GuardedBuffer::find(const void* address) {
  const auto entry = get_buffers().upper_bound(static_cast<const std::byte*>(address));
  const bool is_inside = entry != get_buffers().end() && address >= entry->second->mapping_.data();
  return is_inside ? entry->second : nullptr;
}

void GuardedBuffer::check_all_canaries() {
#ifndef __SANITIZE_ADDRESS__
  for (const auto& [end, buffer] : get_buffers()) {
    if (!buffer->is_accessible_) continue;
    for (const std::span<std::byte> canary : get_canaries(buffer->pages_, buffer->data_)) {
      if (is_intact(canary)) continue;
      const auto changed =
          std::ranges::find_if(canary, [](std::byte value) { return value != CanaryValue; });
      buffer->report_access("write", &*changed);
    }
  }
#endif
}

void GuardedBuffer::report_access(const char* kind, const std::byte* address) const {
  const std::ptrdiff_t offset = address - data();
  if (offset >= 0 && offset < std::ssize(data_))
    abort_with("illegal access to %s, which only that GPU and its enabled peers may dereference",
               description_.c_str());
  abort_with("out-of-bounds %s at byte offset %td of %s, which has %zu bytes", kind, offset,
             description_.c_str(), size());
}

void GuardedBuffer::install_fault_handler() {
  static struct sigaction previous_action;
  [[maybe_unused]] static const int status = [] {
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = [](int /*signal*/, siginfo_t* fault, void* /*context*/) {
      if (const GuardedBuffer* buffer = find(fault->si_addr))
        buffer->report_access("access", static_cast<const std::byte*>(fault->si_addr));
      // The instruction faults again after the return, and reaches the previous handler.
      sigaction(SIGSEGV, &previous_action, nullptr);
    };
    return sigaction(SIGSEGV, &action, &previous_action);
  }();
}

}  // namespace rungs::emulator
