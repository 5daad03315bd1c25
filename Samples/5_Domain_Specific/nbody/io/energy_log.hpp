#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nbody/io/snapshot.hpp"
#include "nbody/model/diagnostics.hpp"

namespace nbody {

struct Moment {
  std::int64_t step = 0;
  double time = 0;
  Diagnostics sums;
};

// Relative to the first energy. When that is about zero, as on a parabolic orbit, to its two parts.
double energy_error(const Diagnostics& first, const Diagnostics& now);

// A CSV series of diagnostics. Like any output it is replaced whole, so it is kept in memory.
class EnergyLog {
 public:
  // It goes on from an earlier log that ends by `resumed_at`, and refuses any other file unless it
  // may overwrite.
  EnergyLog(Path path, std::vector<Path> inputs, std::optional<std::int64_t> resumed_at,
            bool overwrite);

  void add(const Moment& moment);
  void save() const;

 private:
  bool keep_earlier_rows(std::int64_t resumed_at);

  Path path_;
  std::vector<Path> inputs_;
  std::string text_;
  std::optional<Diagnostics> first_;
};

}  // namespace nbody
