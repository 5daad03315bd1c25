#include "nbody/solver/gpu_part.cuh"

namespace nbody {
namespace {

constexpr int Threads = 256;

template <class Action>
__global__ void each_body(Range bodies, Action action) {
  const std::int64_t i = bodies.begin + blockIdx.x * Threads + threadIdx.x;
  if (i < bodies.end) action(static_cast<int>(i));
}

template <class Action>
void launch(Range bodies, cudaStream_t stream, Action action) {
  if (bodies.size() == 0) return;
  each_body<<<rungs::ceil_div(bodies.size(), Threads), Threads, 0, stream>>>(bodies, action);
  rungs::check_launch();
}

template <class T>
std::unique_ptr<GpuForces<T>> make_forces(const ForceJob<T>& job, const SolverConfig& config) {
  if (config.kernel == Kernel::Reference) return make_reference_forces(job);
  if (config.kernel == Kernel::Tiled) return make_tiled_forces(job, config.block_size);
  return make_pair_forces(job);
}

}  // namespace

template <class T>
GpuPart<T>::GpuPart(const PartSetup<T>& setup, const std::vector<T>& half_softening2,
                    const Gravity<T>& gravity, const SolverConfig& config)
    : gpu_index_(setup.gpu.index),
      slice_(setup.slice),
      home_(setup.home),
      staging_(home_->memory == rungs::Memory::MappedHost ? half_softening2.size() : 0),
      half_softening2_(half_softening2.size()),
      accelerations_(half_softening2.size()),
      partial_sums_(setup.exchange ? half_softening2.size() : 0,
                    setup.exchange.value_or(rungs::Memory::Device)),
      job_{{staged(), half_softening2_.data(), static_cast<int>(half_softening2.size()), gravity},
           setup.pairs,
           setup.gpu,
           setup.all_multiprocessors},
      forces_(make_forces(job_, config)),
      diagnostics_(job_, home_->velocities.data(), slice_) {
  rungs::copy_async(half_softening2_.data(), half_softening2.data(), half_softening2.size(),
                    stream_);
  stream_.wait();
}

template <class T>
const rungs::Stream& GpuPart<T>::stream() const {
  rungs::check(cudaSetDevice(gpu_index_), "switching GPU");
  return stream_;
}

template <class T>
void GpuPart<T>::signal() {
  signal_.record(stream());
}

template <class T>
void GpuPart<T>::await(const GpuPart& other) {
  rungs::check(cudaStreamWaitEvent(stream(), other.signal_), "ordering two GPUs");
}

template <class T>
void GpuPart<T>::write(const State<T>& state) {
  const auto first = slice_.begin;
  rungs::copy_async(home_->positions.data() + first, state.positions.data() + first, slice_.size(),
                    stream());
  rungs::copy_async(home_->velocities.data() + first, state.velocities.data() + first,
                    slice_.size(), stream());
}

template <class T>
void GpuPart<T>::read(State<T>& state) {
  const auto first = slice_.begin;
  rungs::copy_async(state.positions.data() + first, home_->positions.data() + first, slice_.size(),
                    stream());
  rungs::copy_async(state.velocities.data() + first, home_->velocities.data() + first,
                    slice_.size(), stream());
}

template <class T>
void GpuPart<T>::read(std::vector<Vec3>& accelerations) {
  rungs::copy_async(accelerations.data() + slice_.begin, accelerations_.data() + slice_.begin,
                    slice_.size(), stream());
}

template <class T>
void GpuPart<T>::stage_from(const GpuPart& owner) {
  // A kernel's plain loads reach another GPU's memory and mapped host memory alike.
  const Point<T>* from = owner.home_->positions.data();
  Point<T>* to = staged();
  if (from != to) launch(owner.slice_, stream(), [=] __device__(int i) { to[i] = from[i]; });
}

template <class T>
void GpuPart<T>::pass(std::int64_t index, const Move& then) {
  const bool alone = partial_sums_.size() == 0;
  const Delivery delivery{accelerations_.data(),
                          alone ? accelerations_.data() : partial_sums_.data(), index == 0,
                          index == passes() - 1};
  const bool moved = forces_->enqueue(index, delivery, motion(alone ? then : Move{}), stream());
  if (alone && delivery.last && !moved) move(then);
}

template <class T>
void GpuPart<T>::set_peers(const std::vector<const Vec3*>& all_partial_sums) {
  const rungs::Stream& queue = stream();
  peers_ = rungs::Buffer<const Vec3*>(all_partial_sums.size());
  rungs::copy_async(peers_.data(), all_partial_sums.data(), peers_.size(), queue);
  queue.wait();
}

template <class T>
void GpuPart<T>::combine(const Move& then) {
  const Vec3* const* peers = peers_.data();
  const int count = static_cast<int>(peers_.size());
  Vec3* accelerations = accelerations_.data();
  const Motion<T> after = motion(then);
  launch(slice_, stream(), [=] __device__(int i) {
    Vec3 sum;
    for (int peer = 0; peer < count; ++peer) sum += peers[peer][i];  // Always in the same order.
    accelerations[i] = sum;
    after.apply(i, sum);
  });
}

template <class T>
void GpuPart<T>::move(const Move& move) {
  if (move.changes_nothing()) return;
  const Vec3* accelerations = accelerations_.data();
  const Motion<T> now = motion(move);
  launch(slice_, stream(), [=] __device__(int i) { now.apply(i, accelerations[i]); });
}

template <class T>
void GpuPart<T>::export_points(Point<float>* points, double scale) {
  const Point<T>* positions = staged();
  launch({0, job_.sources.count}, stream(),
         [=] __device__(int i) { points[i] = drawn_point(positions[i], scale); });
}

template class GpuPart<float>;
template class GpuPart<double>;

}  // namespace nbody
