// The inline samples cut their sequence into chunks, and can start at any chunk from its number
// alone. So the points do not depend on which thread, block or device gets which chunk.
#pragma once

#include <cstdint>

#include "MonteCarloPi/model/counter.hpp"

namespace rungs::pi {

// Long enough that starting a chunk is cheap, short enough that a small job does not wait on one
// GPU thread. InlineP's points depend on this number.
constexpr int ChunkPoints = 1024;

// A counter that can take any range, in any order.
class ChunkCounter : public Counter {
 public:
  std::uint64_t count_inside(Range range) final {
    if (range.size() == 0) return 0;
    const std::uint64_t start = range.first - range.first % ChunkPoints;
    const std::uint64_t unwanted = start == range.first ? 0 : count_chunks({start, range.first});
    return count_chunks({start, range.end}) - unwanted;
  }

 private:
  // The range starts where a chunk does, and is not empty.
  virtual std::uint64_t count_chunks(Range range) = 0;
};

}  // namespace rungs::pi
