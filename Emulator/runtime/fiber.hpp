// A Boost.Context fiber, with the annotations that the address sanitizer needs to follow it.
#pragma once

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstddef>
#include <memory>
#include <utility>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace rungs::emulator {

class Fiber {
 public:
  // Represents the host thread's own stack.
  Fiber() = default;

  // `entry` starts at the first switch to this fiber, and must not return.
  Fiber(void (*entry)(), int index) {
    namespace context = boost::context;
    constexpr std::size_t StackBytes = 256 << 10;
    context::protected_fixedsize_stack allocator(StackBytes);
    const context::stack_context stack = allocator.allocate();
    stack_bottom_ = static_cast<std::byte*>(stack.sp) - stack.size;
    stack_bytes_ = stack.size;
    // Equal page offsets would put the frames of a warp's lanes into the same cache sets.
    const std::size_t offset = index % 16 * 256;
    const context::preallocated top(static_cast<std::byte*>(stack.sp) - offset, stack.size - offset,
                                    stack);
    context_ = {std::allocator_arg, top, allocator, [entry](context::fiber&& caller) {
                  finish_switch(std::move(caller), nullptr);
                  entry();
                  return context::fiber();
                }};
  }

  // Suspends this fiber, which must be the running one, until another one switches to it.
  [[gnu::always_inline]] void switch_to(Fiber& target) {
    if (&target == this) return;
    suspended_ = this;
    void* fake_stack = nullptr;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&fake_stack, target.stack_bottom_, target.stack_bytes_);
#endif
    boost::context::fiber caller = std::move(target.context_).resume();
    finish_switch(std::move(caller), fake_stack);
  }

 private:
  static void finish_switch(boost::context::fiber&& caller, [[maybe_unused]] void* fake_stack) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(fake_stack, &suspended_->stack_bottom_,
                                    &suspended_->stack_bytes_);
#endif
    suspended_->context_.swap(caller);
  }

  static inline Fiber* suspended_ = nullptr;  // The fiber that made the latest switch.
  boost::context::fiber context_;
  const void* stack_bottom_ = nullptr;
  std::size_t stack_bytes_ = 0;
};

}  // namespace rungs::emulator
