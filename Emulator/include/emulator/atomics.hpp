// One GPU thread runs at a time and is never preempted, so a plain read-modify-write is atomic.
#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>

template <class T>
T atomicAdd(T* address, std::type_identity_t<T> value) {
  return std::exchange(*address, *address + value);
}

template <class T>
T atomicMin(T* address, std::type_identity_t<T> value) {
  return std::exchange(*address, T{std::min(*address, value)});
}

template <class T>
T atomicCAS(T* address, std::type_identity_t<T> expected, std::type_identity_t<T> desired) {
  return *address == expected ? std::exchange(*address, desired) : *address;
}
