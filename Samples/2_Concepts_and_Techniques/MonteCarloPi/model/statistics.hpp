// From counts to an estimate of pi, how far off it may be, and how far off it is allowed to be.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace rungs::pi {

enum class Sequence { Pseudorandom, Quasirandom };

struct Tally {
  std::uint64_t sims = 0;
  std::uint64_t inside = 0;

  double estimate() const { return 4 * static_cast<double>(inside) / static_cast<double>(sims); }
};

struct Uncertainty {
  double standard_error = 0;
  double low = 0;  // The 95% interval.
  double high = 0;
};

struct Estimate {
  Tally total;
  std::optional<Uncertainty> uncertainty;  // One quasi-random sequence gives none.
  double tolerance = 0;                    // The distance from pi at which the check fails.
};

// The true standard error of an estimate from this many independent points.
double independent_standard_error(std::uint64_t sims);

// The t for which Student's distribution lies between -t and t with this probability.
double student_quantile(double probability, int degrees_of_freedom);

// One tally, or one for each independent randomisation of a quasi-random sequence.
Estimate estimate_from(std::span<const Tally> tallies, Sequence sequence);

}  // namespace rungs::pi
