#include "stereoDisparity/sgm/gpu_frame.hpp"

namespace rungs::stereo {
namespace {

class GpuSgm final : public GpuMethod {
 public:
  GpuSgm(const Job& job, Workspace& workspace) : job_(job) {
    Frame& f = frame_;
    f.width = job.width;
    f.height = job.height;
    f.range = job.settings.range;
    f.penalties = penalties_of(job.settings.sgm);
    f.uniqueness = job.settings.sgm.uniqueness;
    f.words = words_for(job.candidates());
    f.lanes = round_up(ceil_div(job.candidates(), 4 * f.words), 2);  // Whole 32-byte sectors.
    f.quads = ceil_div(job.width, Quad);
    f.right_quads = f.quads + WarpSize * f.words;

    const std::size_t pixels = job.pixels();
    const std::size_t rows = job.height;
    const std::size_t quads = rows * f.quads;
    workspace.share_out(job, Workspace::Array(f.grey, pixels), Workspace::Array(f.left, quads),
                        Workspace::Array(f.right_census, rows * f.right_quads),

                        Workspace::Array(f.path_costs, StoredPaths * quads * f.words * f.lanes),
                        Workspace::Array(f.claims, pixels), Workspace::Array(f.levels, pixels),
                        Workspace::Array(f.spare_levels, pixels),
                        Workspace::Array(f.parents, pixels), Workspace::Array(f.sizes, pixels));
  }

  void enqueue(const ImageView& left, const ImageView& right, float* disparities,
               cudaStream_t stream) override {
    enqueue_census(frame_, left, right, stream);
    enqueue_paths(frame_, stream);
    enqueue_filters(frame_, job_, disparities, stream);
  }

 private:
  Job job_;
  Frame frame_;
};

}  // namespace

std::unique_ptr<GpuMethod> make_gpu_sgm(const Job& job, Workspace& workspace) {
  return std::make_unique<GpuSgm>(job, workspace);
}

}  // namespace rungs::stereo
