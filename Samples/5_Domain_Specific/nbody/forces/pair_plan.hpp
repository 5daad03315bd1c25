// How the pairs are dealt out, on a GPU and on the CPU alike.
//
//           chunks of j ->
//         +--+--+--+--+--+--+--+     A tile is one row of i-bodies against one chunk of j-bodies.
//   row 0 | 0| 1| 2| 3| 4| 5| 6|     Only the upper triangle is kept. In a tile each pair pulls its
//         +--+--+--+--+--+--+--+     i-body (the action) and its j-body (the reaction).
//   row 1       | 7| 8| 9|10|11|
//               +--+--+--+--+--+     A row's first tiles (0, 1; 7, 8; ...) meet its own bodies.
//   row 2             |12|13|14|     They see each pair from both sides, so have no reaction.
//                     +--+--+--+
//   row 3                   |15|     Devices, then passes, then workers each take a run of tiles.
//                           +--+
//
// Nothing is added atomically. Each partial sum has a slot of its own, and after each pass the
// slots are folded in a fixed order: runs repeat bit for bit, and memory stays bounded.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <rungs/arithmetic.hpp>

#include "nbody/parallel/share.hpp"

namespace nbody {

struct Triangle {
  Triangle(int bodies, int row_size, int chunk_size)
      : row_size(row_size),
        chunk_size(chunk_size),
        rows(rungs::ceil_div(bodies, row_size)),
        chunks(rungs::ceil_div(bodies, chunk_size)),
        chunks_per_row(row_size / chunk_size) {}

  int row_size;
  int chunk_size;
  int rows;
  int chunks;
  int chunks_per_row;

  RUNGS_HOST_DEVICE std::int64_t first_tile(std::int64_t row) const {
    return row * chunks - row * (row - 1) / 2 * chunks_per_row;
  }
  RUNGS_HOST_DEVICE std::int64_t tiles() const { return first_tile(rows); }
  RUNGS_HOST_DEVICE std::int64_t tile_at(int row, int chunk) const {
    return first_tile(row) + chunk - row * chunks_per_row;
  }
  RUNGS_HOST_DEVICE int chunk_of(std::int64_t tile, int row) const {
    return static_cast<int>(tile - tile_at(row, 0));
  }
  RUNGS_HOST_DEVICE int row_of(std::int64_t tile) const {
    int low = 0;
    for (int high = rows; high - low > 1;) {
      const int middle = (low + high) / 2;
      (first_tile(middle) <= tile ? low : high) = middle;
    }
    return low;
  }
  RUNGS_HOST_DEVICE Range within_row(Range run, int row) const {
    return {std::max(run.begin, first_tile(row)), std::min(run.end, first_tile(row + 1))};
  }
};

// The tiles of one launch. A slot holds three planes, x, y and z, of a row or of a chunk.
struct PairPass {
  Triangle triangle;
  Range tiles;
  int workers;
  int first_row;
  int last_row;

  RUNGS_HOST_DEVICE Range tiles_of(int worker) const { return tiles.piece(worker, workers); }

  // A worker sums its actions on a row across all its tiles there. Rows never fall as workers
  // rise, so their sum names each such run once.
  RUNGS_HOST_DEVICE std::size_t action_slot(int worker, int row) const {
    return std::size_t{3} * triangle.row_size * (worker + row - first_row);
  }
  RUNGS_HOST_DEVICE std::size_t reaction_slot(std::int64_t tile) const {
    return std::size_t{3} * triangle.chunk_size * (tile - tiles.begin);
  }

  // The workers that hold actions on a row.
  RUNGS_HOST_DEVICE Range workers_on(int row) const {
    const Range run = triangle.within_row(tiles, row);
    if (run.size() <= 0) return {};
    const auto worker_of = [&](std::int64_t tile) {
      return ((tile - tiles.begin + 1) * workers - 1) / tiles.size();
    };
    return {worker_of(run.begin), worker_of(run.end - 1) + 1};
  }

  // The rows that hold reactions on a chunk.
  RUNGS_HOST_DEVICE Range rows_on(int chunk) const {
    const int begin = first_row + (triangle.tile_at(first_row, chunk) < tiles.begin ? 1 : 0);
    const int end = last_row + (triangle.tile_at(last_row, chunk) < tiles.end ? 1 : 0);
    return {begin, std::min(end, chunk / triangle.chunks_per_row)};
  }
};

// One device's share of the triangle, cut into passes. An empty share has one empty pass.
class PairPlan {
 public:
  PairPlan(const Triangle& triangle, Share share, std::int64_t most_tiles, int most_workers)
      : triangle_(triangle),
        tiles_(share.of(triangle.tiles())),
        passes_(std::max<std::int64_t>(1, rungs::ceil_div(tiles_.size(), most_tiles))),
        longest_(rungs::ceil_div(tiles_.size(), passes_)),
        workers_(static_cast<int>(std::min<std::int64_t>(most_workers, longest_))) {}

  std::int64_t passes() const { return passes_; }

  PairPass pass(std::int64_t index) const {
    const Range tiles = tiles_.piece(index, passes_);
    return {triangle_, tiles, static_cast<int>(std::min<std::int64_t>(workers_, tiles.size())),
            triangle_.row_of(tiles.begin), triangle_.row_of(tiles.end - 1)};
  }

  // The numbers that the slots of any pass can need. The last rows are the shortest, and k of them
  // hold over (k - 1)^2 / 2 tiles for each chunk in a row.
  std::size_t action_values() const {
    const auto rows = 3 + static_cast<int>(std::sqrt(2.0 * longest_ / triangle_.chunks_per_row));
    return std::size_t{3} * triangle_.row_size * (workers_ + rows);
  }
  std::size_t reaction_values() const { return std::size_t{3} * triangle_.chunk_size * longest_; }

 private:
  Triangle triangle_;
  Range tiles_;
  std::int64_t passes_;
  std::int64_t longest_;
  int workers_;
};

}  // namespace nbody
