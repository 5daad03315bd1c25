#pragma once

#include "nbody/forces/gpu_forces.cuh"
#include "nbody/model/diagnostics.hpp"

namespace nbody {

// One GPU's part of the sums, which add up to the whole: the potential of its share of the pairs,
// and everything else of the bodies that it moves.
template <class T>
class GpuDiagnostics {
 public:
  GpuDiagnostics(const ForceJob<T>& job, const Point<T>* velocities, Range moved);

  void enqueue(cudaStream_t stream);
  Diagnostics result() const;  // Once the stream has finished.

 private:
  Sources<T> sources_;
  const Point<T>* velocities_;
  Range moved_;
  Range paired_;
  ColumnPasses passes_;
  rungs::Buffer<Diagnostics> block_sums_;
};

}  // namespace nbody
