// Energies and momenta, summed in double in a fixed order: within a block by CUB, then on the host.
#include <cub/block/block_reduce.cuh>
#include <numeric>

#include "nbody/forces/gpu_diagnostics.cuh"

namespace nbody {
namespace {

constexpr int Threads = 256;

__device__ void add_to_block_sum(const Diagnostics& own, Diagnostics* block_sums) {
  using Reduce = cub::BlockReduce<Diagnostics, Threads>;
  __shared__ typename Reduce::TempStorage storage;
  const Diagnostics sum = Reduce(storage).Sum(own);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = block_sums[blockIdx.x] + sum;
}

template <class T>
__global__ void sum_motion(const Point<T>* positions, const Point<T>* velocities, Range bodies,
                           Diagnostics* block_sums) {
  const int i = bodies.begin + blockIdx.x * Threads + threadIdx.x;
  Diagnostics own;
  if (i < bodies.end)
    own = diagnostics_of(positions[i].mass, positions[i].vector(), velocities[i].vector());
  add_to_block_sum(own, block_sums);
}

// Thread j takes the pairs (i, j) with i < j and i among `others`.
template <class T>
__global__ void sum_potential(Sources<T> sources, Range bodies, Range others,
                              Diagnostics* block_sums) {
  __shared__ Point<T> tile[Threads];
  __shared__ T tile_softening[Threads];
  // The last bodies have the most pairs, so they start first.
  const int block_end = bodies.end - blockIdx.x * Threads;
  const int j = block_end - 1 - threadIdx.x;
  const Point<T> own = j >= bodies.begin ? sources.points[j] : nobody<T>();
  const T own_softening = j >= bodies.begin ? sources.half_softening2[j] : 1;

  double total = 0;
  const int end = min(block_end, static_cast<int>(others.end));
  for (int first = others.begin; first < end; first += Threads) {
    tile[threadIdx.x] = sources.point(first + threadIdx.x);
    tile_softening[threadIdx.x] = sources.softening(first + threadIdx.x);
    __syncthreads();  // The tile is whole before anyone reads it.
    const int below = min(Threads, min(j, end) - first);
    T sum = 0;
#pragma unroll 8
    for (int k = 0; k < below; ++k) {
      const T dx = tile[k].x - own.x, dy = tile[k].y - own.y, dz = tile[k].z - own.z;
      const T r2 = fma(dz, dz, fma(dy, dy, fma(dx, dx, own_softening + tile_softening[k])));
      sum += r2 > LeastSoftening2<T> ? tile[k].mass * rsqrt(r2) : 0;
    }
    total += sum;
    __syncthreads();  // Everyone has read the tile before it is replaced.
  }
  Diagnostics part;
  part.potential = -sources.gravity.constant * own.mass * total;
  add_to_block_sum(part, block_sums);
}

int blocks_for(Range bodies) { return 1 + static_cast<int>(bodies.size() / Threads); }

}  // namespace

template <class T>
GpuDiagnostics<T>::GpuDiagnostics(const ForceJob<T>& job, const Point<T>* velocities, Range moved)
    : sources_(job.sources),
      velocities_(velocities),
      moved_(moved),
      paired_(job.share.of_triangle(sources_.count)),
      passes_({0, paired_.end}, paired_.size(), pairs_per_launch<T>(job.gpu), job.gpu),
      block_sums_(std::max(blocks_for(moved_), blocks_for(paired_)), rungs::Memory::MappedHost) {}

template <class T>
void GpuDiagnostics<T>::enqueue(cudaStream_t stream) {
  std::fill_n(block_sums_.data(), block_sums_.size(), Diagnostics{});
  sum_motion<<<blocks_for(moved_), Threads, 0, stream>>>(sources_.points, velocities_, moved_,
                                                         block_sums_.data());
  for (std::int64_t pass = 0; pass < passes_.count; ++pass)
    sum_potential<<<blocks_for(paired_), Threads, 0, stream>>>(sources_, paired_, passes_[pass],
                                                               block_sums_.data());
  rungs::check_launch();
}

template <class T>
Diagnostics GpuDiagnostics<T>::result() const {
  return std::accumulate(block_sums_.data(), block_sums_.data() + block_sums_.size(),
                         Diagnostics{});
}

template class GpuDiagnostics<float>;
template class GpuDiagnostics<double>;

}  // namespace nbody
