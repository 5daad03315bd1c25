// All that the driver asks of a sample: count the points of its sequence that are in the circle.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace rungs::pi {

enum class Precision { Single, Double };
enum class Kernel { Textbook, Keyed };

struct Job {
  std::uint64_t sims = 100'000;  // No point past these is asked for.
  Precision precision = Precision::Single;
  std::uint64_t seed = 1234;
  std::optional<int> replicate;  // Which randomisation of a quasi-random sequence, if any.
  bool on_gpu = false;
  int block_size = 128;
  Kernel kernel = Kernel::Keyed;
};

// The points numbered from `first` up to, but not including, `end`.
struct Range {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  constexpr std::uint64_t size() const { return end - first; }
};

class Counter {
 public:
  virtual ~Counter() = default;

  // The first range starts at 0, and each later one where the one before it ended.
  virtual std::uint64_t count_inside(Range range) = 0;
};

using MakeCounter = std::function<std::unique_ptr<Counter>(const Job&)>;

}  // namespace rungs::pi
