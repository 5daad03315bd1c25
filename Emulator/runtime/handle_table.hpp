#pragma once

#include <map>
#include <memory>
#include <utility>

#include "api_call.hpp"

namespace rungs::emulator {

// Owns the objects behind one of CUDA's opaque pointer types, and rejects invalid handles.
template <class Handle, class Object>
class HandleTable {
 public:
  static Handle insert(std::shared_ptr<Object> object) {
    const auto handle = reinterpret_cast<Handle>(object.get());
    get_objects()[handle] = std::move(object);
    return handle;
  }

  static const std::shared_ptr<Object>& get(Handle handle) {
    const auto entry = get_objects().find(handle);
    require(entry != get_objects().end(), cudaErrorInvalidResourceHandle);
    return entry->second;
  }

  static void erase(Handle handle) {
    require(get_objects().erase(handle) == 1, cudaErrorInvalidResourceHandle);
  }

 private:
  static std::map<Handle, std::shared_ptr<Object>>& get_objects() {
    static auto& objects = *new std::map<Handle, std::shared_ptr<Object>>;
    return objects;
  }
};

}  // namespace rungs::emulator
