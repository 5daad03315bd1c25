#include "stereoDisparity/matcher/gpu_method.hpp"

namespace rungs::stereo {
namespace {

std::unique_ptr<GpuMethod> make_method(const Job& job, Workspace& workspace) {
  if (job.settings.method == Method::Sgm) return make_gpu_sgm(job, workspace);
  if (job.settings.sad.kernel == SadKernel::Textbook) return make_textbook_sad(job, workspace);
  return make_running_sums_sad(job, workspace);
}

}  // namespace

struct GpuMatcher::State {
  Job job;
  Workspace workspace;
  std::unique_ptr<GpuMethod> method;
};

GpuMatcher::GpuMatcher(int width, int height, const Settings& settings)
    : state_(std::make_unique<State>()) {
  configure(width, height, settings);
}

GpuMatcher::GpuMatcher(GpuMatcher&&) noexcept = default;
GpuMatcher& GpuMatcher::operator=(GpuMatcher&&) noexcept = default;
GpuMatcher::~GpuMatcher() = default;

void GpuMatcher::configure(int width, int height, const Settings& settings) {
  const Job job{width, height, settings};
  if (state_->method && job == state_->job) return;
  validate(job);
  state_->method.reset();
  state_->method = make_method(job, state_->workspace);
  state_->job = job;
}

void GpuMatcher::match(const ImageView& left, const ImageView& right, float* disparities,
                       CUstream_st* stream) {
  if (!state_->method) throw Error("the matcher has no job: its last configure() failed");
  validate(state_->job, left, right);
  state_->method->enqueue(left, right, disparities, stream);
  check_launch();
}

std::size_t GpuMatcher::memory_bytes() const { return state_->workspace.bytes(); }

}  // namespace rungs::stereo
