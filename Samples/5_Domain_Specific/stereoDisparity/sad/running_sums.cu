// Rung 2 of 3: block matching by running sums.
// Idea:    going down a row, a column's sum gains one difference and loses one. Along the row, a
//          window's sum is the difference of two prefix sums. Neither depends on the window's size.
// Threads: a lane keeps the sums of 8 columns for 8 candidates in registers, a warp walks down a
//          tile 256 columns wide, and a block's warps share out the candidates.
// Limit:   instruction issue. The inner loop has 8 for each pixel and candidate.

#include "stereoDisparity/matcher/gpu_method.hpp"
#include "stereoDisparity/matcher/warp.cuh"
#include "stereoDisparity/sad/packed.cuh"

namespace rungs::stereo {
namespace {

constexpr int Span = 8;  // A lane's columns, and its candidates.
constexpr int MaxWarps = 8;
constexpr int BlocksPerMultiprocessor = 2;
constexpr int MinTileHeight = 4;
constexpr int MaxTileHeight = 42;  // Their keys fill 48 KB of shared memory.
constexpr int RowsPerThread = 4;   // In pad().

// A tile's least keys in one row. The padding spreads the final, transposed read over all banks.
using RowKeys = unsigned[Span][WarpSize + 4];

// The warp's last lanes only lend their columns to the windows of the others.
constexpr int tile_width(int radius) { return (WarpSize * Span - 2 * radius) / Span * Span; }

// Packed pixels, with the edge repeated so that the inner loop tests no bounds. Eight spans' first
// halves come before their second halves, so a warp's 16-byte loads use whole cache lines.
struct PaddedImage {
  uint4* halves = nullptr;
  int spans = 0;  // In a row; a multiple of 8.
  int first_x = 0;

  __device__ uint4* half(int y, unsigned span, int which) const {
    return halves + (y * 2 * spans + span + span / 8 * 8) + which * 8;
  }

  template <int Count>
  __device__ void load(unsigned (&pixels)[Count], int y, int first_span) const {
#pragma unroll
    for (int i = 0; i < Count / 4; ++i) {
      const uint4 four = *half(y, first_span + i / 2, i % 2);
      pixels[4 * i] = four.x;
      pixels[4 * i + 1] = four.y;
      pixels[4 * i + 2] = four.z;
      pixels[4 * i + 3] = four.w;
    }
  }
};

__device__ void pad_column(const ImageView& image, const PaddedImage& padded) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= padded.spans * Span) return;
  const int y0 = blockIdx.y * RowsPerThread;
  unsigned pixels[RowsPerThread];
#pragma unroll
  for (int j = 0; j < RowsPerThread; ++j)
    pixels[j] = packed_pixel(image, padded.first_x + i, y0 + j);
#pragma unroll
  for (int j = 0; j < RowsPerThread && y0 + j < image.height; ++j)
    reinterpret_cast<unsigned*>(padded.half(y0 + j, i / Span, i / 4 % 2))[i % 4] = pixels[j];
}

__global__ void pad(ImageView left, ImageView right, PaddedImage padded_left,
                    PaddedImage padded_right) {
  if (blockIdx.z == 0)
    pad_column(left, padded_left);
  else
    pad_column(right, padded_right);
}

struct Tiling {
  PaddedImage left;
  PaddedImage right;
  int width = 0;
  int height = 0;
  int tile_height = 0;
  Range range;
};

// The pixels of one row that a lane compares: 8 on the left, each with 8 on the right.
struct RowPixels {
  unsigned left[Span];
  unsigned right[2 * Span];

  __device__ RowPixels(const Tiling& tiling, int y, int span, int first_candidate) {
    y = clamp_index(y, tiling.height);
    tiling.left.load(left, y, span);
    tiling.right.load(right, y, span + first_candidate / Span);
  }
  __device__ unsigned add_to(unsigned sum, int candidate, int column) const {
    return add_differences(left[column], right[column + candidate], sum);
  }
};

// Lowers keys[c] to the key of the window that starts at this lane's column c. That window ends
// in a later lane, which lends its prefix sum; the lanes between lend their totals.
template <int Radius>
__device__ void try_candidate(const unsigned (&columns)[Span], unsigned tag,
                              unsigned (&keys)[Span]) {
  unsigned prefix[Span + 1] = {};
#pragma unroll
  for (int c = 0; c < Span; ++c) prefix[c + 1] = prefix[c] + (columns[c] << CandidateBits);
  const auto lend = [](unsigned value, int lanes) {
    return lanes == 0 ? value : __shfl_down_sync(AllLanes, value, lanes);
  };

  constexpr int Farthest = (Span - 1 + 2 * Radius) / Span;
  unsigned before[Farthest + 1] = {tag};  // The tag, and all the columns before the nth next lane.
#pragma unroll
  for (int n = 0; n < Farthest; ++n) before[n + 1] = before[n] + lend(prefix[Span], n);
#pragma unroll
  for (int c = 0; c < Span; ++c) {
    const int last = c + 2 * Radius;
    const unsigned head = before[last / Span] - prefix[c];
    keys[c] = __viaddmin_u32(head, lend(prefix[last % Span + 1], last / Span), keys[c]);
  }
}

template <int Radius>
__global__ void __launch_bounds__(MaxWarps* WarpSize, BlocksPerMultiprocessor)
    match_tile(Tiling tiling, float* disparities) {
  extern __shared__ RowKeys least[];
  constexpr int TileWidth = tile_width(Radius);
  const int x0 = blockIdx.x * TileWidth;
  const int y0 = blockIdx.y * tiling.tile_height;
  const int rows = min(tiling.tile_height, tiling.height - y0);
  const int lane = threadIdx.x;
  const int warp = warp_index();
  const int warps = blockDim.y;
  const int span = x0 / Span + lane;
  const int candidates = tiling.range.count();

  for (int row = warp; row < rows; row += warps)
    for (int c = 0; c < Span; ++c) least[row][c][lane] = ~0U;
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();  // pad() has finished. See may_start_early().
#endif
  __syncthreads();  // No warp may offer a key before it is reset.

  for (int first = warp * Span; first < candidates; first += warps * Span) {
    unsigned sums[Span][Span] = {};  // [candidate][column]
#pragma unroll 2
    for (int y = y0 - Radius; y < y0 + Radius; ++y) {
      const RowPixels entering(tiling, y, span, first);
#pragma unroll
      for (int i = 0; i < Span; ++i)
#pragma unroll
        for (int c = 0; c < Span; ++c) sums[i][c] = entering.add_to(sums[i][c], i, c);
    }

#pragma unroll 1
    for (int row = 0; row < rows; ++row) {
      const RowPixels entering(tiling, y0 + row + Radius, span, first);
      unsigned keys[Span];
#pragma unroll
      for (unsigned& key : keys) key = ~0U;
#pragma unroll
      for (int i = 0; i < Span; ++i) {
#pragma unroll
        for (int c = 0; c < Span; ++c) sums[i][c] = entering.add_to(sums[i][c], i, c);
        // A candidate past the end of the range gets a key too high to win.
        try_candidate<Radius>(sums[i], first + i < candidates ? first + i : 1U << 31, keys);
      }
      const RowPixels leaving(tiling, y0 + row - Radius, span, first);
#pragma unroll
      for (int c = 0; c < Span; ++c) atomicMin(&least[row][c][lane], keys[c]);
#pragma unroll
      for (int i = 0; i < Span; ++i)
#pragma unroll
        for (int c = 0; c < Span; ++c) sums[i][c] -= leaving.add_to(0, i, c);
    }
  }
  __syncthreads();  // Every warp has offered its keys.

  for (int row = warp; row < rows; row += warps) {
    float* out = disparities + (y0 + row) * tiling.width + x0;
#pragma unroll
    for (int n = 0; n < Span; ++n) {
      const int x = n * WarpSize + lane;
      const int candidate = least[row][x % Span][x / Span] & CandidateMask;
      if (x < TileWidth && x0 + x < tiling.width) out[x] = tiling.range.max - candidate;
    }
  }
}

using Kernel = void (*)(Tiling, float*);

// On Hopper a launch can overlap the end of the kernel before it, which is a twentieth of a small
// pair's time. Only code built for Hopper has the wait that makes this safe, and only from
// CUDA 12.3 can a caller capture such a launch in a graph.
bool may_start_early(Kernel kernel) {
  cudaFuncAttributes built{};
  check(cudaFuncGetAttributes(&built, kernel), "describing a kernel");
  return built.ptxVersion >= 90 && CUDART_VERSION >= 12030;
}

// Tall tiles waste least on filling their first window, but the last wave of blocks must be full.
int choose_tile_height(int height, int tiles_across, int warps) {
  int device = 0;
  int multiprocessors = 0;
  check(cudaGetDevice(&device), "describing a GPU");
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device),
        "describing a GPU");
  const int per_multiprocessor = BlocksPerMultiprocessor * MaxWarps / warps;
  const int wave = multiprocessors * per_multiprocessor;
  const int tallest = MaxTileHeight * warps / MaxWarps;
  const int waves = ceil_div(tiles_across * ceil_div(height, tallest), wave);
  return std::max(MinTileHeight, ceil_div(height, waves * wave / tiles_across));
}

class RunningSumsSad final : public GpuMethod {
 public:
  RunningSumsSad(const Job& job, Workspace& workspace) {
    const int radius = job.settings.sad.window / 2;
    const int groups = ceil_div(job.candidates(), Span);
    const int tiles_across = ceil_div(job.width, tile_width(radius));
    const int spans = (tiles_across - 1) * tile_width(radius) / Span + WarpSize;
    kernel_ = kernel_for(radius, [](auto constant) { return &match_tile<constant>; });
    starts_early_ = may_start_early(kernel_);
    block_ = dim3(WarpSize, ceil_div(groups, ceil_div(groups, MaxWarps)));
    tiling_ = {.left = {nullptr, round_up(spans, 8), -radius},
               .right = {nullptr, round_up(spans + groups, 8), -radius - job.settings.range.max},
               .width = job.width,
               .height = job.height,
               .tile_height = choose_tile_height(job.height, tiles_across, block_.y),
               .range = job.settings.range};
    grid_ = dim3(tiles_across, ceil_div(job.height, tiling_.tile_height));
    workspace.share_out(
        job, Workspace::Array(tiling_.left.halves, 2 * tiling_.left.spans * job.height),
        Workspace::Array(tiling_.right.halves, 2 * tiling_.right.spans * job.height));
  }

  void enqueue(const ImageView& left, const ImageView& right, float* disparities,
               cudaStream_t stream) override {
    constexpr int PadThreads = 256;
    const dim3 pad_grid(ceil_div(tiling_.right.spans * Span, PadThreads),
                        ceil_div(tiling_.height, RowsPerThread), 2);
    pad<<<pad_grid, PadThreads, 0, stream>>>(left, right, tiling_.left, tiling_.right);

    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t launch = {.gridDim = grid_,
                                       .blockDim = block_,
                                       .dynamicSmemBytes = tiling_.tile_height * sizeof(RowKeys),
                                       .stream = stream,
                                       .attrs = &early,
                                       .numAttrs = starts_early_ ? 1U : 0U};
    check(cudaLaunchKernelEx(&launch, kernel_, tiling_, disparities), "launching a kernel");
  }

 private:
  Kernel kernel_;
  bool starts_early_;
  Tiling tiling_;
  dim3 grid_;
  dim3 block_;
};

}  // namespace

std::unique_ptr<GpuMethod> make_running_sums_sad(const Job& job, Workspace& workspace) {
  return std::make_unique<RunningSumsSad>(job, workspace);
}

}  // namespace rungs::stereo
