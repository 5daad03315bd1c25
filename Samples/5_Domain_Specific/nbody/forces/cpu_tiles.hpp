// The CPU's inner loops, compiled for each instruction set and chosen at run time.
#pragma once

#include "nbody/forces/sources.hpp"
#include "nbody/parallel/share.hpp"

namespace nbody {

constexpr int LargestTile = 512;  // Its columns and reactions stay in the first-level cache.

// One aligned array per quantity, as vector loads want it, padded with nobody() to whole tiles.
template <class T>
struct Columns {
  const T* x;
  const T* y;
  const T* z;
  const T* mass;
  const T* half_softening2;
  int count;
  int tile_size;
  Gravity<T> gravity;
};

// Writes the pulls of a tile, over the returned factor and Gravity::pair_factor(). The pull on the
// row is added to `action`. Each is three planes of tile_size numbers.
double meet_tile(const Columns<float>& bodies, int row, int chunk, float* action, float* reaction);
double meet_tile(const Columns<double>& bodies, int row, int chunk, double* action,
                 double* reaction);

// The sum of m / r over the bodies before body `j`.
double potential_below(const Columns<float>& bodies, int j);
double potential_below(const Columns<double>& bodies, int j);

}  // namespace nbody
