// The arrays that semi-global matching's kernels pass to each other, and its three stages.
#pragma once

#include "stereoDisparity/matcher/gpu_method.hpp"
#include "stereoDisparity/sgm/rules.hpp"

namespace rungs::stereo {

// Paths are named for the way they go. The last is never stored: its kernel picks the winners.
enum Direction { Down, Up, Leftward, Rightward };
constexpr int Paths = 4;
constexpr int StoredPaths = 3;

// The path kernels work on quads, four pixels side by side, whose data is one 16-byte load.
constexpr int Quad = 4;

// Stands for the census of a pixel beyond the right image. No real one has the top bit.
constexpr unsigned OutsideCensus = 1U << 31 | ((1U << (OutsideCost - 1)) - 1);

struct LeftQuad {
  uint4 census;
  unsigned jumps[Paths];  // A byte for each pixel: the large penalty on the way in.
};

struct Frame {
  int width = 0;
  int height = 0;
  Range range;
  Penalties penalties;
  int uniqueness = 0;

  int quads = 0;        // In a row.
  int right_quads = 0;  // In a row of right_census.
  int words = 0;        // A lane has 4 * words consecutive candidates,
  int lanes = 0;        // and this many lanes of a warp cover the range.

  Grey* grey = nullptr;           // The left image.
  LeftQuad* left = nullptr;       // [y][quad]
  uint4* right_census = nullptr;  // [y][quad]; pixel x's candidate i is at x + i.
  uint4* path_costs = nullptr;    // [path][y][quad][word][lane]: bytes, 4 pixels by 4 candidates.
  unsigned* claims = nullptr;     // For cross_check().
  Level* levels = nullptr;
  Level* spare_levels = nullptr;
  int* parents = nullptr;  // With `sizes`, the regions of the speckle filter.
  int* sizes = nullptr;
};

// The least number of words that has kernels and holds the candidates.
int words_for(int candidates);

void enqueue_census(const Frame& frame, const ImageView& left, const ImageView& right,
                    cudaStream_t stream);
void enqueue_paths(const Frame& frame, cudaStream_t stream);
void enqueue_filters(Frame frame, const Job& job, float* disparities, cudaStream_t stream);

}  // namespace rungs::stereo
