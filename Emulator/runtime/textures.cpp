#include <algorithm>
#include <optional>
#include <vector>

#include "api_call.hpp"
#include "emulator/texture.hpp"

namespace rungs::emulator {
namespace {

using PitchedImage = decltype(cudaResourceDesc{}.res.pitch2D);

// Indexed by the texture object. A destroyed one is empty, as is 0.
std::vector<std::optional<PitchedImage>>& get_textures() {
  static auto& textures = *new std::vector<std::optional<PitchedImage>>(1);
  return textures;
}

const PitchedImage* find_texture(cudaTextureObject_t texture) {
  if (texture >= get_textures().size()) return nullptr;
  const std::optional<PitchedImage>& image = get_textures()[texture];
  return image ? &*image : nullptr;
}

std::size_t clamp_coordinate(float coordinate, std::size_t size) {
  return static_cast<int>(std::clamp(coordinate, 0.0F, static_cast<float>(size - 1)));
}

}  // namespace

const void* find_texel(cudaTextureObject_t texture, float x, float y, std::size_t texel_bytes) {
  const PitchedImage* image = find_texture(texture);
  if (image == nullptr) abort_with("texture object %llu is invalid or was destroyed", texture);
  return static_cast<const std::byte*>(image->devPtr) +
         clamp_coordinate(y, image->height) * image->pitchInBytes +
         clamp_coordinate(x, image->width) * texel_bytes;
}

}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return run_api_call([&] {
    require(resource->resType == cudaResourceTypePitch2D && view == nullptr &&
                sampling->addressMode[0] == cudaAddressModeClamp &&
                sampling->addressMode[1] == cudaAddressModeClamp &&
                sampling->filterMode == cudaFilterModePoint &&
                sampling->readMode == cudaReadModeElementType && sampling->normalizedCoords == 0,
            cudaErrorNotSupported);
    constexpr std::size_t PitchAlignment = 32;
    const PitchedImage& image = resource->res.pitch2D;
    require(image.width > 0 && image.height > 0 && image.pitchInBytes % PitchAlignment == 0,
            cudaErrorInvalidValue);
    *texture = get_textures().size();
    get_textures().emplace_back(image);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return run_api_call([&] {
    require(find_texture(texture) != nullptr, cudaErrorInvalidValue);
    get_textures()[texture].reset();
  });
}
