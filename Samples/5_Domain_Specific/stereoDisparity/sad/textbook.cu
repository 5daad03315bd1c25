// Rung 1 of 3: block matching as a textbook has it.
// Idea:    texture units clamp coordinates for free, and shared memory lets neighbours share the
//          differences that their windows have in common.
// Threads: one for each pixel. For each disparity, a block fills its tile with differences, sums
//          them along rows, and then each thread sums its column of those.
// Limit:   shared-memory reads, which grow with the window. The next rung's cost does not.
#include "stereoDisparity/matcher/gpu_method.hpp"
#include "stereoDisparity/sad/packed.cuh"

namespace rungs::stereo {
namespace {

constexpr int TileWidth = 32;
constexpr int TileHeight = 16;

__global__ void pack(ImageView image, unsigned* packed, int pitch) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < image.width && y < image.height) packed[y * pitch + x] = packed_pixel(image, x, y);
}

template <int Radius>
__global__ void match_windows(cudaTextureObject_t left, cudaTextureObject_t right, int width,
                              int height, Range range, float* disparities) {
  constexpr int Window = 2 * Radius + 1;
  constexpr int HaloWidth = TileWidth + 2 * Radius;
  constexpr int HaloHeight = TileHeight + 2 * Radius;
  __shared__ unsigned differences[HaloHeight][HaloWidth];
  __shared__ unsigned row_sums[HaloHeight][TileWidth];
  const int x0 = blockIdx.x * TileWidth;
  const int y0 = blockIdx.y * TileHeight;
  const int column = threadIdx.x;
  const int row = threadIdx.y;

  unsigned least = ~0U;
  int best = 0;
  for (int disparity = range.max; disparity >= range.min; --disparity) {
#pragma unroll
    for (int start = 0; start < HaloWidth * HaloHeight; start += TileWidth * TileHeight) {
      const int n = start + row * TileWidth + column;
      const int i = n % HaloWidth;
      const int j = n / HaloWidth;
      const int x = x0 + i - Radius;
      const int y = y0 + j - Radius;
      if (j < HaloHeight)
        differences[j][i] = add_differences(tex2D<unsigned>(left, x, y),
                                            tex2D<unsigned>(right, x - disparity, y), 0);
    }
    __syncthreads();  // The differences are written, and the last round has read its row sums.

    for (int j = row; j < HaloHeight; j += TileHeight) {
      unsigned sum = 0;
      for (int i = 0; i < Window; ++i) sum += differences[j][column + i];
      row_sums[j][column] = sum;
    }
    __syncthreads();  // The row sums are written, and the differences may be overwritten.

    unsigned cost = 0;
    for (int j = 0; j < Window; ++j) cost += row_sums[row + j][column];
    if (cost < least) {
      least = cost;
      best = disparity;
    }
  }
  if (x0 + column < width && y0 + row < height)
    disparities[(y0 + row) * width + x0 + column] = best;
}

// A view of packed pixels that repeats their edge beyond the border.
class Texture {
 public:
  Texture(unsigned* pixels, int width, int height, int pitch) {
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D.devPtr = pixels;
    memory.res.pitch2D.desc = cudaCreateChannelDesc<unsigned>();
    memory.res.pitch2D.width = width;
    memory.res.pitch2D.height = height;
    memory.res.pitch2D.pitchInBytes = pitch * sizeof(unsigned);
    cudaTextureDesc reading{};
    reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
    reading.filterMode = cudaFilterModePoint;
    check(cudaCreateTextureObject(&texture_, &memory, &reading, nullptr), "creating a texture");
  }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { cudaDestroyTextureObject(texture_); }

  cudaTextureObject_t get() const { return texture_; }

 private:
  cudaTextureObject_t texture_ = 0;
};

class TextbookSad final : public GpuMethod {
 public:
  TextbookSad(const Job& job, Workspace& workspace) : job_(job), pitch_(round_up(job.width, 128)) {
    const std::size_t size = static_cast<std::size_t>(pitch_) * job.height;
    workspace.share_out(job, Workspace::Array(left_, size), Workspace::Array(right_, size));
    left_texture_ = std::make_unique<Texture>(left_, job.width, job.height, pitch_);
    right_texture_ = std::make_unique<Texture>(right_, job.width, job.height, pitch_);
  }

  void enqueue(const ImageView& left, const ImageView& right, float* disparities,
               cudaStream_t stream) override {
    const dim3 block(TileWidth, TileHeight);
    const dim3 grid(ceil_div(job_.width, TileWidth), ceil_div(job_.height, TileHeight));
    pack<<<grid, block, 0, stream>>>(left, left_, pitch_);
    pack<<<grid, block, 0, stream>>>(right, right_, pitch_);
    const auto kernel = kernel_for(job_.settings.sad.window / 2,
                                   [](auto radius) { return &match_windows<radius>; });
    kernel<<<grid, block, 0, stream>>>(left_texture_->get(), right_texture_->get(), job_.width,
                                       job_.height, job_.settings.range, disparities);
  }

 private:
  Job job_;
  int pitch_;
  unsigned* left_ = nullptr;
  unsigned* right_ = nullptr;
  std::unique_ptr<Texture> left_texture_;
  std::unique_ptr<Texture> right_texture_;
};

}  // namespace

std::unique_ptr<GpuMethod> make_textbook_sad(const Job& job, Workspace& workspace) {
  return std::make_unique<TextbookSad>(job, workspace);
}

}  // namespace rungs::stereo
