// The methods in plain C++: what every other back end must reproduce, pixel for pixel.
#pragma once

#include <vector>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

std::vector<float> reference_sad(const Job& job, const ImageView& left, const ImageView& right);
std::vector<float> reference_sgm(const Job& job, const ImageView& left, const ImageView& right);

inline std::vector<float> reference_match(const ImageView& left, const ImageView& right,
                                          const Settings& settings) {
  const Job job{left.width, left.height, settings};
  validate(job);
  validate(job, left, right);
  if (settings.method == Method::Sgm) return reference_sgm(job, left, right);
  return reference_sad(job, left, right);
}

}  // namespace rungs::stereo
