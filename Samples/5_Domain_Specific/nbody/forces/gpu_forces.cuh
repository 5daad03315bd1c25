// What the GPU rungs have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <rungs/cuda.hpp>
#include <rungs/device.hpp>

#include "nbody/forces/motion.hpp"
#include "nbody/forces/sources.hpp"
#include "nbody/parallel/share.hpp"

namespace nbody {

// Where a pass leaves its sums. Passes add up in `running`, and the last one writes to `total`.
struct Delivery {
  Vec3* running = nullptr;
  Vec3* total = nullptr;
  bool first = true;
  bool last = true;

  __device__ Vec3 add(int i, Vec3 sum) const {
    if (!first) sum += running[i];
    (last ? total : running)[i] = sum;
    return sum;
  }
};

// One GPU's share of a force evaluation. It comes in passes so that no launch runs for long: a GPU
// that drives a display kills kernels after a few seconds.
template <class T>
class GpuForces {
 public:
  virtual ~GpuForces() = default;

  virtual std::int64_t passes() const = 0;

  // Returns whether it also applied `motion`, which the last pass may do to save a launch.
  virtual bool enqueue(std::int64_t pass, const Delivery& delivery, const Motion<T>& motion,
                       cudaStream_t stream) = 0;
};

template <class T>
struct ForceJob {
  Sources<T> sources;
  Share share;
  rungs::Device gpu;        // It must be current.
  int all_multiprocessors;  // Of every GPU that has a share.
};

template <class T>
std::unique_ptr<GpuForces<T>> make_reference_forces(const ForceJob<T>& job);
template <class T>
std::unique_ptr<GpuForces<T>> make_tiled_forces(const ForceJob<T>& job, int block_size);
template <class T>
std::unique_ptr<GpuForces<T>> make_pair_forces(const ForceJob<T>& job);

// How many pairs this GPU gets through in about a tenth of a second, at precision T.
template <class T>
std::int64_t pairs_per_launch(const rungs::Device& gpu) {
  int slowdown = 1;
  if (std::is_same_v<T, double>)
    rungs::check(
        cudaDeviceGetAttribute(&slowdown, cudaDevAttrSingleToDoublePrecisionPerfRatio, gpu.index),
        "describing a GPU");
  constexpr double InstructionsPerPair = 30;
  return static_cast<std::int64_t>(0.1 * gpu.lane_instructions_per_second / slowdown /
                                   InstructionsPerPair);
}

// Cuts `columns` into runs that are each one launch's worth against `rows` other bodies.
struct ColumnPasses {
  ColumnPasses(Range columns, std::int64_t rows, std::int64_t pairs_per_launch,
               const rungs::Device& gpu)
      : columns(columns) {
    // Fewer threads than fill the chip take no less time.
    const std::int64_t threads = std::max<std::int64_t>(rows, 512 * gpu.multiprocessors);
    const std::int64_t most = std::max<std::int64_t>(1, pairs_per_launch / threads);
    count = std::max<std::int64_t>(1, rungs::ceil_div(columns.size(), most));
  }
  Range operator[](std::int64_t pass) const { return columns.piece(pass, count); }

  Range columns;
  std::int64_t count;
};

// Moves `recent` into `total`, and leaves in it what rounding would have lost (Dekker's two-sum).
// Done now and then, it makes a sum of a million floats as good as one of a few dozen.
template <class T>
__device__ inline void carry(T& total, T& recent) {
  const T sum = total + recent;
  recent -= sum - total;
  total = sum;
}

}  // namespace nbody
