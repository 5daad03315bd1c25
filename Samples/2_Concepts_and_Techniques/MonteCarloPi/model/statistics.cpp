#include "MonteCarloPi/model/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rungs::pi {
namespace {

constexpr double Pi = std::numbers::pi;
constexpr double AllowedStandardErrors = 6;
constexpr double NormalQuantile95 = 1.959963984540054;

// The probability that |T| < sqrt(degrees) tan(angle), which is a finite series.
double student_probability(double angle, int degrees) {
  const bool odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double sum = odd ? 2 * angle / Pi : 0;
  double term = std::sin(angle) * (odd ? 2 * cosine / Pi : 1);
  for (int k = degrees % 2; k < degrees; k += 2) {
    sum += term;
    term *= cosine * cosine * (k + 1) / (k + 2);
  }
  return sum;
}

// Half a point is taken to differ when all agree: a short run must not claim to be certain.
double binomial_standard_error(Tally tally) {
  const auto sims = static_cast<double>(tally.sims);
  const double share = std::clamp(static_cast<double>(tally.inside), 0.5, sims - 0.5) / sims;
  return 4 * std::sqrt(share * (1 - share) / sims);
}

double replicate_standard_error(std::span<const Tally> tallies, Tally total) {
  double squares = 0;
  for (const Tally& tally : tallies) squares += std::pow(tally.estimate() - total.estimate(), 2);
  const auto count = static_cast<double>(tallies.size());
  const double half_a_point = 2 / static_cast<double>(total.sims);
  return std::max(std::sqrt(squares / (count - 1) / count), half_a_point);
}

Uncertainty around(Tally total, double standard_error, double quantile) {
  const double reach = quantile * standard_error;
  return {standard_error, std::max(total.estimate() - reach, 0.0),
          std::min(total.estimate() + reach, 4.0)};
}

}  // namespace

double independent_standard_error(std::uint64_t sims) {
  return std::sqrt(Pi * (4 - Pi) / static_cast<double>(sims));
}

double student_quantile(double probability, int degrees_of_freedom) {
  double low = 0;
  double high = Pi / 2;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (low + high) / 2;
    (student_probability(middle, degrees_of_freedom) < probability ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

Estimate estimate_from(std::span<const Tally> tallies, Sequence sequence) {
  Estimate estimate;
  Tally& total = estimate.total;
  for (const Tally& tally : tallies) total = {total.sims + tally.sims, total.inside + tally.inside};
  // From the true pi, not the counts: a broken generator must not widen its own tolerance.
  estimate.tolerance = AllowedStandardErrors * independent_standard_error(total.sims);

  if (sequence == Sequence::Pseudorandom) {
    estimate.uncertainty = around(total, binomial_standard_error(total), NormalQuantile95);
  } else if (tallies.size() > 1) {
    const int degrees = static_cast<int>(tallies.size()) - 1;
    const double error = replicate_standard_error(tallies, total);
    estimate.uncertainty = around(total, error, student_quantile(0.95, degrees));

    // A measured error can be too small by chance. Student's t keeps false alarms as rare as six
    // true standard errors do, and 20 points' worth covers small counts that happen to agree.
    const double as_rare = std::erf(AllowedStandardErrors / std::numbers::sqrt2);
    const double measured =
        student_quantile(as_rare, degrees) * error + Tally{total.sims, 20}.estimate();
    estimate.tolerance = std::min(estimate.tolerance, measured);
  }
  return estimate;
}

}  // namespace rungs::pi
