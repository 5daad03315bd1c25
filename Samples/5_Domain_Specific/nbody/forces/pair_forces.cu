// Chooses the pair kernel's shape for the job, and launches its passes.
#include <algorithm>

#include "nbody/forces/pair_kernel.cuh"

namespace nbody {
namespace {

constexpr std::int64_t ReactionBytes = 384 << 20;

template <class T, Law law, class Shape>
class PairForces final : public GpuForces<T> {
 public:
  explicit PairForces(const ForceJob<T>& job)
      : sources_(job.sources),
        plan_(make_plan(job)),
        actions_(plan_.action_values()),
        reactions_(plan_.reaction_values()),
        fold_slices_(
            std::clamp(2048 * job.gpu.multiprocessors / sources_.count, 1, MostFoldSlices)) {}

  std::int64_t passes() const override { return plan_.passes(); }

  bool enqueue(std::int64_t index, const Delivery& delivery, const Motion<T>& motion,
               cudaStream_t stream) override {
    const PairPass pass = plan_.pass(index);
    if (pass.workers > 0)
      pair_tiles<T, law, Shape><<<pass.workers, Shape::Threads, 0, stream>>>(
          sources_, pass, actions_.data(), reactions_.data());
    const double factor = InverseCubeFactor<T> * sources_.gravity.pair_factor();
    fold_slots<<<rungs::ceil_div(sources_.count, 32), dim3(32, fold_slices_), 0, stream>>>(
        pass, actions_.data(), reactions_.data(), sources_.count, factor, delivery, motion);
    rungs::check_launch();
    return delivery.last;
  }

 private:
  // Whole waves of blocks, each block with an equal run of tiles: whatever the number of bodies, no
  // multiprocessor is left waiting for a last, part-filled wave.
  static PairPlan make_plan(const ForceJob<T>& job) {
    // In a long launch some blocks get ahead, and a second wave fills the room that they leave.
    constexpr int Waves = Shape::Warps > 1 ? 2 : 1;
    int resident = 0;
    rungs::check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, pair_tiles<T, law, Shape>,
                                                               Shape::Threads, 0),
                 "sizing a launch");
    const std::int64_t most_tiles =
        std::min<std::int64_t>(ReactionBytes / (3 * Shape::Threads * sizeof(T)),
                               pairs_per_launch<T>(job.gpu) / (Shape::RowSize * Shape::Threads));
    return {{job.sources.count, Shape::RowSize, Shape::Threads},
            job.share,
            most_tiles,
            Waves * resident * job.gpu.multiprocessors};
  }

  Sources<T> sources_;
  PairPlan plan_;
  rungs::Buffer<T> actions_;
  rungs::Buffer<T> reactions_;
  int fold_slices_;
};

// Large tiles do the most arithmetic per shuffle and per byte of slot. Few bodies need small ones,
// or there would not be a tile for every warp. The shapes and their limits are an H100's best.
template <class T, Law law>
std::unique_ptr<GpuForces<T>> make_for_law(const ForceJob<T>& job) {
  const auto make = [&]<class Shape>(Shape) -> std::unique_ptr<GpuForces<T>> {
    return std::make_unique<PairForces<T, law, Shape>>(job);
  };
  // For each multiprocessor, and not of this GPU's own share: all must cut the same tiles.
  const double pairs = 0.5 * job.sources.count * job.sources.count / job.all_multiprocessors;
  if (pairs < 34e3) return make(PairShape<1, 2, 8, 16>{});
  if constexpr (std::is_same_v<T, float>) {
    if (pairs < 77e3) return make(PairShape<1, 4, 8, 16>{});
    if (pairs < 850e3) return make(PairShape<1, 8, 8, 16>{});
    if (pairs < 8e6) return make(PairShape<1, 16, 2, 8>{});
    return make(PairShape<4, 16, law == Law::EqualMasses ? 4 : 2, 2>{});
  } else {
    if (pairs < 500e3) return make(PairShape<1, 4, 4, 16>{});
    if (pairs < 4e6) return make(PairShape<1, 8, 4, 8>{});
    return make(PairShape<4, 8, 4, 2>{});
  }
}

}  // namespace

template <class T>
std::unique_ptr<GpuForces<T>> make_pair_forces(const ForceJob<T>& job) {
  const Law law = job.sources.gravity.law;
  if (law == Law::EqualMasses) return make_for_law<T, Law::EqualMasses>(job);
  if (law == Law::MixedMasses) return make_for_law<T, Law::MixedMasses>(job);
  return make_for_law<T, Law::General>(job);
}

template std::unique_ptr<GpuForces<float>> make_pair_forces(const ForceJob<float>&);
template std::unique_ptr<GpuForces<double>> make_pair_forces(const ForceJob<double>&);

}  // namespace nbody
