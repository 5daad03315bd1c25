// One GPU's part in a step. Each works out a share of the pairs for all bodies, and moves a slice
// of the bodies. So each reads N positions and N partial sums a step, however many GPUs there are.
#pragma once

#include <memory>
#include <rungs/cuda.hpp>
#include <vector>

#include "nbody/forces/gpu_diagnostics.cuh"
#include "nbody/forces/gpu_forces.cuh"
#include "nbody/solver/backend.hpp"

namespace nbody {

// The arrays that hold the state. Either all parts share one in mapped host memory, or each has its
// own on its GPU, in which only its slice counts.
template <class T>
struct Home {
  Home(std::size_t count, rungs::Memory memory)
      : memory(memory), positions(count, memory), velocities(count, memory) {}

  rungs::Memory memory;
  rungs::Buffer<Point<T>> positions;
  rungs::Buffer<Point<T>> velocities;
};

template <class T>
struct PartSetup {
  rungs::Device gpu;  // It must be current.
  int all_multiprocessors = 0;
  Share pairs;
  Range slice;
  std::shared_ptr<Home<T>> home;
  std::optional<rungs::Memory> exchange;  // Where others read its partial sums, if any do.
};

// Every method makes the part's GPU current and queues work on its stream.
template <class T>
class GpuPart {
 public:
  GpuPart(const PartSetup<T>& setup, const std::vector<T>& half_softening2,
          const Gravity<T>& gravity, const SolverConfig& config);

  const rungs::Stream& stream() const;
  void signal();                     // Marks the work queued so far,
  void await(const GpuPart& other);  // which another part's later work can then wait for.

  void write(const State<T>& state);
  void read(State<T>& state);
  void read(std::vector<Vec3>& accelerations);

  // Copies the owner's slice of the positions to where this part's kernels read them.
  void stage_from(const GpuPart& owner);

  std::int64_t passes() const { return forces_->passes(); }
  // A part that works alone ends its last pass with `then`. Others leave it to combine().
  void pass(std::int64_t index, const Move& then);
  Vec3* partial_sums() const { return partial_sums_.data(); }
  void set_peers(const std::vector<const Vec3*>& all_partial_sums);
  void combine(const Move& then);
  void move(const Move& move);

  GpuDiagnostics<T>& diagnostics() { return diagnostics_; }
  void export_points(Point<float>* points, double scale);

 private:
  Point<T>* staged() const {
    return staging_.size() > 0 ? staging_.data() : home_->positions.data();
  }
  Motion<T> motion(const Move& move) const {
    return {home_->positions.data(), home_->velocities.data(), move};
  }

  int gpu_index_;
  Range slice_;
  std::shared_ptr<Home<T>> home_;
  rungs::Stream stream_;
  rungs::Event signal_{cudaEventDisableTiming};
  rungs::Buffer<Point<T>> staging_;  // Kernels read each position many times: not over the bus.
  rungs::Buffer<T> half_softening2_;
  rungs::Buffer<Vec3> accelerations_;
  rungs::Buffer<Vec3> partial_sums_;
  rungs::Buffer<const Vec3*> peers_;
  ForceJob<T> job_;
  std::unique_ptr<GpuForces<T>> forces_;
  GpuDiagnostics<T> diagnostics_;
};

}  // namespace nbody
