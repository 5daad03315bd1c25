#include "stereoDisparity/matcher/cpu_method.hpp"

namespace rungs::stereo {

struct CpuMatcher::State {
  Job job;
  std::unique_ptr<CpuMethod> method;
};

CpuMatcher::CpuMatcher(int width, int height, const Settings& settings)
    : state_(std::make_unique<State>()) {
  const Job& job = state_->job = {width, height, settings};
  validate(job);
  state_->method = settings.method == Method::Sad ? make_cpu_sad(job) : make_cpu_sgm(job);
}

CpuMatcher::CpuMatcher(CpuMatcher&&) noexcept = default;
CpuMatcher& CpuMatcher::operator=(CpuMatcher&&) noexcept = default;
CpuMatcher::~CpuMatcher() = default;

void CpuMatcher::match(const ImageView& left, const ImageView& right, float* disparities) {
  validate(state_->job, left, right);
  state_->method->match(left, right, disparities);
}

}  // namespace rungs::stereo
