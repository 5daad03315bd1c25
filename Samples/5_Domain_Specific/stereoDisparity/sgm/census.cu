// Rung 3 of 3, first stage: everything that the paths need to know about a pixel.
// Idea:    a census records only which neighbours are darker, so the cameras' exposures may differ.
// Threads: a block reads a tile into shared memory. A thread takes four pixels of one column, whose
//          windows overlap, so most of its reads serve several.
#include "stereoDisparity/sgm/gpu_frame.hpp"

namespace rungs::stereo {
namespace {

constexpr int TileSide = 32;
constexpr int RowsPerThread = 4;
constexpr int Threads = TileSide * TileSide / RowsPerThread;
constexpr int HaloWidth = TileSide + 2 * CensusRadiusX;
constexpr int HaloHeight = TileSide + 2 * CensusRadiusY;

struct Tile {
  int greys[HaloHeight][HaloWidth];

  __device__ void load(const ImageView& image, int x0, int y0) {
#pragma unroll
    for (int start = 0; start < HaloWidth * HaloHeight; start += Threads) {
      const int n = start + threadIdx.y * TileSide + threadIdx.x;
      const int i = n % HaloWidth;
      const int j = n / HaloWidth;
      if (j >= HaloHeight) break;
      const std::uint8_t* pixel = pixel_at(image, x0 + i - CensusRadiusX, y0 + j - CensusRadiusY);
      greys[j][i] = grey_of(pixel, image.channels);
    }
    __syncthreads();  // Windows reach into what other threads loaded.
  }

  // Relative to this thread's first pixel.
  __device__ int at(int i, int j) const {
    return greys[threadIdx.y * RowsPerThread + j + CensusRadiusY][threadIdx.x + i + CensusRadiusX];
  }

  __device__ unsigned census(int row) const {
    unsigned bits = 0;
#pragma unroll
    for (int j = -CensusRadiusY; j <= CensusRadiusY; ++j)
#pragma unroll
      for (int i = -CensusRadiusX; i <= CensusRadiusX; ++i)  // Shifts in the difference's sign.
        if (in_census(i, j)) bits = __funnelshift_l(at(i, row + j) - at(0, row), bits, 1);
    return bits;
  }
};

__global__ void describe_left(Frame frame, ImageView image) {
  __shared__ Tile tile;
  __shared__ std::uint8_t jump_at_contrast[Threads];
  static_assert(Threads == 256, "a thread for each contrast");
  const int thread = threadIdx.y * TileSide + threadIdx.x;
  jump_at_contrast[thread] = frame.penalties.jump(thread);
  tile.load(image, blockIdx.x * TileSide, blockIdx.y * TileSide);

  const int x = blockIdx.x * TileSide + threadIdx.x;
  const int pitch = frame.quads * Quad;

#pragma unroll
  for (int row = 0; row < RowsPerThread; ++row) {
    const int y = blockIdx.y * TileSide + threadIdx.y * RowsPerThread + row;
    const unsigned census = tile.census(row);
    if (x >= pitch || y >= frame.height) continue;
    LeftQuad& quad = frame.left[y * frame.quads + x / Quad];
    reinterpret_cast<unsigned*>(&quad.census)[x % Quad] = census;

    const auto jump_from = [&](int i, int j) {
      return jump_at_contrast[contrast(tile.at(0, row), tile.at(i, row + j))];
    };
    std::uint8_t* jumps = reinterpret_cast<std::uint8_t*>(quad.jumps) + x % Quad;
    jumps[Down * Quad] = jump_from(0, -1);
    jumps[Up * Quad] = jump_from(0, 1);
    jumps[Rightward * Quad] = jump_from(-1, 0);
    // A free jump makes this path forget the pixels that only fill up the last quad.
    jumps[Leftward * Quad] = x + 1 < frame.width ? jump_from(1, 0) : 0;
    if (x >= frame.width) continue;
    frame.grey[y * frame.width + x] = tile.at(0, row);
    frame.claims[y * frame.width + x] = ~0U;
  }
}

__global__ void describe_right(Frame frame, ImageView image) {
  __shared__ Tile tile;
  tile.load(image, static_cast<int>(blockIdx.x) * TileSide - frame.range.max,
            blockIdx.y * TileSide);

  const int column = blockIdx.x * TileSide + threadIdx.x;
  const int x = column - frame.range.max;
  const int pitch = frame.right_quads * Quad;
#pragma unroll
  for (int row = 0; row < RowsPerThread; ++row) {
    const int y = blockIdx.y * TileSide + threadIdx.y * RowsPerThread + row;
    const unsigned census = tile.census(row);
    if (column >= pitch || y >= frame.height) continue;
    reinterpret_cast<unsigned*>(frame.right_census)[y * pitch + column] =
        x >= 0 && x < frame.width ? census : OutsideCensus;
  }
}

}  // namespace

void enqueue_census(const Frame& frame, const ImageView& left, const ImageView& right,
                    cudaStream_t stream) {
  const dim3 block(TileSide, TileSide / RowsPerThread);
  const auto grid = [&](int quads) {
    return dim3(ceil_div(quads * Quad, TileSide), ceil_div(frame.height, TileSide));
  };
  describe_left<<<grid(frame.quads), block, 0, stream>>>(frame, left);
  describe_right<<<grid(frame.right_quads), block, 0, stream>>>(frame, right);
}

}  // namespace rungs::stereo
