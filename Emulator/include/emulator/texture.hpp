// Texture objects over pitched memory, with point filtering and clamped, unnormalized coordinates.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace rungs::emulator {

const void* find_texel(cudaTextureObject_t texture, float x, float y, std::size_t texel_bytes);

}  // namespace rungs::emulator

template <class T>
T tex2D(cudaTextureObject_t texture, float x, float y) {
  return *static_cast<const T*>(rungs::emulator::find_texel(texture, x, y, sizeof(T)));
}
