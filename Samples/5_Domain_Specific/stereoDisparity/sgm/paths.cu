// Rung 3 of 3: semi-global matching.
// Idea:    no window: along four paths into each pixel, dynamic programming weighs how well each
//          candidate matches against how far it strays from the pixel before.
// Threads: a warp walks one row, or four columns side by side, with all candidates in registers.
// Limit:   the integer pipe, with memory close behind. Each path works the matching costs out anew,
//          and the last is never stored: 3 bytes written and 3 read a candidate.
#include <array>

#include "stereoDisparity/sgm/path_feed.cuh"

namespace rungs::stereo {
namespace {

constexpr int WalkersPerBlock = 4;

// How many steps ahead inputs are fetched. Many words make long steps, and fill shared memory.
constexpr int walk_depth(int words) { return words == 1 ? 4 : 2; }
constexpr int pick_depth(int words) { return words == 1 ? 4 : words == 2 ? 2 : 1; }

// Leaves the censuses in the cache. This is __stcs, which clang lacks.
__device__ void store_streaming(uint4* to, uint4 value) {
#ifdef __CUDA_ARCH__
  asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(__cvta_generic_to_global(to)), "r"(value.x), "r"(value.y), "r"(value.z),
                 "r"(value.w));
#else
  *to = value;
#endif
}

template <int Words>
using WalkRing = typename CensusFeed<Words>::Slot[walk_depth(Words)];

// Walks one of the stored paths. Along a row, a quad is four steps of one path; down or up, it is
// one step of four paths.
template <int Words, bool AlongRow>
__device__ void walk(const Frame& frame, const Line& line, WalkRing<Words>& ring) {
  const LaneRules<Words> rules(frame);
  const Strided<uint4> stored = stored_costs<Words>(frame, line.direction, line);
  PathCosts<Words> costs[AlongRow ? 1 : Quad];

  const auto step = [&](QuadInputs<Words>& inputs, int n) {
    uint4 words[Words];
#pragma unroll
    for (int pixel = Quad - 1; pixel >= 0; --pixel) {
      PathCosts<Words>& own = costs[AlongRow ? 0 : pixel];
      own.step(inputs, pixel, rules);
#pragma unroll
      for (int i = 0; i < Words; ++i) part(words[i], pixel) = own.word(i);
    }
#pragma unroll
    for (int i = 0; i < Words; ++i)
      if (static_cast<int>(threadIdx.x) < frame.lanes)
        store_streaming(stored.at(n) + i * frame.lanes, words[i]);
  };
  for_each_step(CensusFeed<Words>(frame, line), ring, AlongRow ? frame.quads : frame.height, step);
}

// One launch for three paths, because none has enough lines to fill a large GPU alone. For the
// same reason registers are plentiful, and the bounds tell the compiler not to save them.
template <int Words>
__global__ void __launch_bounds__(WalkersPerBlock* WarpSize, 1) walk_stored_paths(Frame frame) {
  __shared__ WalkRing<Words> rings[WalkersPerBlock];
  const int warp = warp_index();
  const int column_blocks = ceil_div(frame.quads, WalkersPerBlock);
  const int block = blockIdx.x;
  const auto path = static_cast<Direction>(min(block / column_blocks, Leftward));
  const int place = (block - path * column_blocks) * WalkersPerBlock + warp;
  if (path == Leftward) {
    const Line row = {Leftward, place, frame.quads - 1, 0, -1};
    if (place < frame.height) walk<Words, true>(frame, row, rings[warp]);
  } else {
    const Line column = {path, path == Down ? 0 : frame.height - 1, place, path == Down ? 1 : -1,
                         0};
    if (place < frame.quads) walk<Words, false>(frame, column, rings[warp]);
  }
}

// One pixel's sums of four paths. The padding gives each lane's pixel its own banks.
template <int Words>
union PixelSums {
  std::uint16_t sums[4 * Words * WarpSize + 8];
  uint2 fours[Words * WarpSize];
  uint4 eights[Words * WarpSize / 2];

  // The least of a group of eight is in one half or the other.
  __device__ unsigned least_pair(int group) const {
    const uint4 pairs = eights[group];
    return __vminu2(__vminu2(pairs.x, pairs.y), __vminu2(pairs.z, pairs.w));
  }

  // Reads a sum, and takes it out of later searches.
  __device__ int take(int candidate, int count) {
    if (candidate < 0 || candidate >= count) return NoCost;
    const int sum = sums[candidate];
    sums[candidate] = NoCost;
    return sum;
  }

  __device__ Winner find_winner(int count) {
    const int groups = ceil_div(count, 8);
    unsigned key = ~0U;
#pragma unroll 8
    for (int group = 0; group < groups; ++group)
      key = min(key, __byte_perm(group, lesser_half(least_pair(group)), 0x5410));
    const int first = 8 * (key & 0xffff);
    Winner winner;
#pragma unroll
    for (int i = 7; i >= 0; --i)
      if (sums[first + i] == key >> 16) winner.candidate = first + i;

    winner.cost = take(winner.candidate, count);
    winner.before = take(winner.candidate - 1, count);
    winner.after = take(winner.candidate + 1, count);
    unsigned rivals = ~0U;
#pragma unroll 8
    for (int group = 0; group < groups; ++group) rivals = __vminu2(rivals, least_pair(group));
    winner.rival = lesser_half(rivals) & 0xffff;
    return winner;
  }
};

__device__ void record_winner(const Frame& frame, int x, int y, const Winner& winner) {
  frame.levels[y * frame.width + x] = winner.level(frame.uniqueness);
  const int partner = x - frame.range.max + winner.candidate;
  if (partner >= 0 && partner < frame.width)
    atomicMin(&frame.claims[y * frame.width + partner], winner.key());
}

// Walks the last path, and adds the other three. The sums of a batch of pixels go through shared
// memory, so that each lane then searches one pixel alone: far cheaper than reducing across lanes.
template <int Words>
__global__ void __launch_bounds__(WarpSize, 1) pick_winners(Frame frame) {
  using Feed = LastPathFeed<Words>;
  constexpr int BatchPixels = Words == 1 ? 32 : Words <= 6 ? 16 : 8;
  __shared__ PixelSums<Words> batch[BatchPixels];
  __shared__ typename Feed::Slot ring[pick_depth(Words)];
  const int lane = threadIdx.x;
  const int y = blockIdx.x;
  const LaneRules<Words> rules(frame);
  PathCosts<Words> costs;

  const auto step = [&](typename Feed::Inputs& inputs, unsigned quad) {
    const int place = quad * Quad % BatchPixels;
#pragma unroll
    for (int pixel = 0; pixel < Quad; ++pixel) {
      costs.step(inputs.own, pixel, rules);
#pragma unroll
      for (int i = 0; i < Words; ++i) {
        uint2 sums = {costs.pairs[2 * i], costs.pairs[2 * i + 1]};
#pragma unroll
        for (auto& words : inputs.stored) {
          sums.x += __byte_perm(part(words[i], pixel), 0, 0x4140);
          sums.y += __byte_perm(part(words[i], pixel), 0, 0x4342);
        }
        batch[place + pixel].fours[lane * Words + i] = sums;
      }
    }
    if (place + Quad < BatchPixels && static_cast<int>(quad) + 1 < frame.quads) return;

    __syncwarp();  // Each lane now reads what all have written.
    const int x = quad * Quad - place + lane;
    if (lane < BatchPixels && x < frame.width)
      record_winner(frame, x, y, batch[lane].find_winner(frame.range.count()));
    __syncwarp();  // The next batch overwrites this one.
  };
  for_each_step(Feed(frame, {Rightward, y, 0, 0, 1}), ring, frame.quads, step);
}

template <int Words>
void launch(const Frame& frame, cudaStream_t stream) {
  const int blocks =
      2 * ceil_div(frame.quads, WalkersPerBlock) + ceil_div(frame.height, WalkersPerBlock);
  walk_stored_paths<Words><<<blocks, dim3(WarpSize, WalkersPerBlock), 0, stream>>>(frame);
  pick_winners<Words><<<frame.height, WarpSize, 0, stream>>>(frame);
}

struct Variant {
  int words;
  void (*launch)(const Frame&, cudaStream_t);
};

const Variant& variant_for(int candidates) {
  static constexpr std::array<Variant, 6> Variants = {{{1, launch<1>},
                                                       {2, launch<2>},
                                                       {3, launch<3>},
                                                       {4, launch<4>},
                                                       {6, launch<6>},
                                                       {8, launch<8>}}};
  return *std::ranges::find_if(
      Variants, [&](const Variant& variant) { return 4 * variant.words * WarpSize >= candidates; });
}

}  // namespace

int words_for(int candidates) { return variant_for(candidates).words; }

void enqueue_paths(const Frame& frame, cudaStream_t stream) {
  variant_for(frame.range.count()).launch(frame, stream);
}

}  // namespace rungs::stereo
