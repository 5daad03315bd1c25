// Rung 2 of 3: tiles in shared memory, as in the textbooks.
// Idea:    a block loads one body per thread, and all its threads then read that tile on chip.
// Threads: thread i owns body i. A warp reads the same tile entry, which is one broadcast.
// Limit:   instruction issue, 14 per interaction. The next rung halves the interactions.
#include "nbody/forces/gpu_forces.cuh"

namespace nbody {
namespace {

constexpr int Group = 32;  // Block sizes are multiples of this, so the inner loop unrolls whole.

template <class T, bool General>
__global__ void __launch_bounds__(1024)
    tiled_forces(Sources<T> sources, Range tiles, Delivery delivery) {
  extern __shared__ Point<double> storage[];
  auto* tile = reinterpret_cast<Point<T>*>(storage);
  T* tile_softening = reinterpret_cast<T*>(tile + blockDim.x);

  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Point<T> own = sources.point(i);
  const T own_softening = sources.softening(i);
  T total[3] = {};
  T recent[3] = {};
  const auto carry_all = [&] {
    for (int axis = 0; axis < 3; ++axis) carry(total[axis], recent[axis]);
  };

  for (int t = tiles.begin; t < tiles.end; ++t) {
    const int j = t * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = sources.point(j);
    if (General) tile_softening[threadIdx.x] = sources.softening(j);
    __syncthreads();  // The tile is whole before anyone reads it.
    for (int first = 0; first < static_cast<int>(blockDim.x); first += Group) {
#pragma unroll
      for (int k = first; k < first + Group; ++k) {
        const Point<T> other = tile[k];
        const T dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
        const T softening2 =
            General ? own_softening + tile_softening[k] : sources.gravity.softening2;
        const T inverse = rsqrt(fma(dz, dz, fma(dy, dy, fma(dx, dx, softening2))));
        const T pull = other.mass * inverse * (inverse * inverse);
        recent[0] += dx * pull;
        recent[1] += dy * pull;
        recent[2] += dz * pull;
      }
      if (General) carry_all();
    }
    if (!General) carry_all();
    __syncthreads();  // Everyone has read the tile before it is replaced.
  }
  if (i < sources.count)
    delivery.add(i, Vec3{total[0], total[1], total[2]} * sources.gravity.constant);
}

template <class T>
class TiledForces final : public GpuForces<T> {
 public:
  TiledForces(const ForceJob<T>& job, int block_size)
      : sources_(job.sources),
        block_size_(block_size),
        blocks_(rungs::ceil_div(sources_.count, block_size)),
        passes_(job.share.of(blocks_), sources_.count, pairs_per_launch<T>(job.gpu) / block_size,
                job.gpu) {}

  std::int64_t passes() const override { return passes_.count; }

  bool enqueue(std::int64_t pass, const Delivery& delivery, const Motion<T>& /*motion*/,
               cudaStream_t stream) override {
    const auto kernel =
        sources_.gravity.law == Law::General ? tiled_forces<T, true> : tiled_forces<T, false>;
    const std::size_t shared_bytes = block_size_ * (sizeof(Point<T>) + sizeof(T));
    kernel<<<blocks_, block_size_, shared_bytes, stream>>>(sources_, passes_[pass], delivery);
    rungs::check_launch();
    return false;
  }

 private:
  Sources<T> sources_;
  int block_size_;
  int blocks_;
  ColumnPasses passes_;
};

}  // namespace

template <class T>
std::unique_ptr<GpuForces<T>> make_tiled_forces(const ForceJob<T>& job, int block_size) {
  return std::make_unique<TiledForces<T>>(job, block_size);
}

template std::unique_ptr<GpuForces<float>> make_tiled_forces(const ForceJob<float>&, int);
template std::unique_ptr<GpuForces<double>> make_tiled_forces(const ForceJob<double>&, int);

}  // namespace nbody
