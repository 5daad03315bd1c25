#pragma once

#include <memory>

#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

// One way to match on the processor, with the buffers for one job.
class CpuMethod {
 public:
  virtual ~CpuMethod() = default;
  virtual void match(const ImageView& left, const ImageView& right, float* disparities) = 0;
};

std::unique_ptr<CpuMethod> make_cpu_sad(const Job& job);
std::unique_ptr<CpuMethod> make_cpu_sgm(const Job& job);

}  // namespace rungs::stereo
