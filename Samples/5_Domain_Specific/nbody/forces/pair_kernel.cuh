// Rung 3 of 3: each pair once.
// Idea:    by Newton's third law one 1 / r^3 serves both bodies of a pair.
// Threads: a thread keeps several i-bodies and their sums in registers. A warp takes 32 j-bodies
//          at a time, lane l starting at the l-th. After each step every lane moves on by one and
//          passes that j-body's sum along, so no two lanes ever add to the same body.
// Limit:   instruction issue: 15 per pair with equal masses, 17 with mixed, for two interactions.
// pair_plan.hpp shows which tiles a block takes, and where its sums go.
#pragma once

#include <bit>
#include <cstdint>

#include "nbody/forces/gpu_forces.cuh"
#include "nbody/forces/pair_plan.hpp"

namespace nbody {

template <int WarpCount, int BodiesEach, int UnrolledSteps, int BlocksEach>
struct PairShape {
  static constexpr int Warps = WarpCount;
  static constexpr int Bodies = BodiesEach;  // i-bodies per thread
  static constexpr int Unroll = UnrolledSteps;
  static constexpr int Resident = BlocksEach;  // Blocks per multiprocessor to leave registers for.
  static constexpr int Threads = 32 * Warps;   // Also the j-bodies in a chunk.
  static constexpr int RowSize = Threads * Bodies;
};

// 1 / r^3 from r^2, divided by InverseCubeFactor.
template <Law law>
__device__ inline float inverse_cube(float r2) {
  // Cubing first reads fewer registers, but has a third of the range.
  if (law != Law::General) return rsqrtf(r2 * r2 * r2);
  const float inverse = rsqrtf(r2);
  return inverse * inverse * inverse;
}

// The hardware estimates 1 / r to 22 bits. With e = 1 - r^2 y^2, the cube is y^3 (1 + 3e/2 +
// 15e^2/8), and completing the square turns the bracket into two instructions and a constant.
template <Law law>
__device__ inline double inverse_cube(double r2) {
#ifdef __CUDA_ARCH__
  double y;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(r2));
#else
  // The instruction computes only the high 32 bits of its result.
  const auto y = std::bit_cast<double>(std::bit_cast<std::uint64_t>(rsqrt(r2)) >> 32 << 32);
#endif
  const double y2 = y * y;
  const double root = fma(r2, y2, -1.4);
  return y2 * y * fma(root, root, 28.0 / 75);
}

template <class T>
constexpr double InverseCubeFactor = std::is_same_v<T, double> ? 15.0 / 8 : 1;

// A thread's i-bodies, and the pull on each since the last carry.
template <class T, int Bodies>
struct OwnBodies {
  Point<T> point[Bodies];
  T softening[Bodies];
  T pull[Bodies][3];
};

// Meets 32 j-bodies. `others` starts at this lane's first; `reaction` ends as minus the pull on it.
template <Law law, class Shape, class T>
__device__ inline void meet_group(OwnBodies<T, Shape::Bodies>& own, const Point<T>* others,
                                  const T* other_softening, T softening2, T (&reaction)[3]) {
  // The order of the multiply-adds decides which registers they get, and so how often they wait for
  // the same register bank. It is worth up to 5%; these orders are among the best on Hopper.
  constexpr int FirstAxis = law == Law::EqualMasses ? 0 : 2;
  const int next_lane = (threadIdx.x + 1) % 32;
#pragma unroll Shape::Unroll
  for (int step = 0; step < 32; ++step) {
    const Point<T> other = others[step];
    // In general one pull may dwarf the rest, and swallow each that is added to it singly.
    T fresh[3] = {};
    T(&sum)[3] = law == Law::General ? fresh : reaction;
#pragma unroll
    for (int b = 0; b < Shape::Bodies; ++b) {
      const T offset[3] = {other.x - own.point[b].x, other.y - own.point[b].y,
                           other.z - own.point[b].z};
      T r2 = law == Law::General ? own.softening[b] + other_softening[step] : softening2;
      for (int k = FirstAxis; k < FirstAxis + 3; ++k) r2 = fma(offset[k % 3], offset[k % 3], r2);
      const T weight = inverse_cube<law>(r2);
      if constexpr (law == Law::EqualMasses) {
        for (int axis = 0; axis < 3; ++axis)
          own.pull[b][axis] = fma(offset[axis], weight, own.pull[b][axis]);
        for (int axis = 0; axis < 3; ++axis) sum[axis] = fma(offset[axis], weight, sum[axis]);
      } else {
        const T on_own = weight * other.mass;
        const T on_other = weight * own.point[b].mass;
        for (int axis = 0; axis < 3; ++axis) {
          own.pull[b][axis] = fma(offset[axis], on_own, own.pull[b][axis]);
          sum[axis] = fma(offset[axis], on_other, sum[axis]);
        }
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (law == Law::General) reaction[axis] += fresh[axis];
      reaction[axis] = __shfl_sync(~0u, reaction[axis], next_lane);
    }
  }
}

template <class T, Law law, class Shape>
__global__ void __launch_bounds__(Shape::Threads, Shape::Resident)
    pair_tiles(Sources<T> sources, PairPass pass, T* __restrict__ actions,
               T* __restrict__ reactions) {
  constexpr int Warps = Shape::Warps, Threads = Shape::Threads, Bodies = Shape::Bodies;
  constexpr int GroupsPerCarry = law == Law::General ? 1 : 16;
  // Each group is stored twice over, so that lane + step needs no wrapping.
  __shared__ Point<T> group[Warps][64];
  __shared__ T group_softening[Warps][64];
  __shared__ T warp_reaction[Warps][3][Threads];
  __shared__ T action[Bodies][3][Threads];  // A column per thread: registers are scarcer.
  const int thread = threadIdx.x, lane = thread % 32, warp = thread / 32;

  const Range run = pass.tiles_of(blockIdx.x);
  const int last_row = pass.triangle.row_of(run.end - 1);
  for (int row = pass.triangle.row_of(run.begin); row <= last_row; ++row) {
    OwnBodies<T, Bodies> own;
#pragma unroll
    for (int b = 0; b < Bodies; ++b) {
      const int i = row * Shape::RowSize + b * Threads + thread;
      own.point[b] = sources.point(i);
      if (law == Law::General) own.softening[b] = sources.softening(i);
      for (int axis = 0; axis < 3; ++axis) own.pull[b][axis] = action[b][axis][thread] = 0;
    }

    const Range tiles = pass.triangle.within_row(run, row);
    const int first_chunk = pass.triangle.chunk_of(tiles.begin, row);
    const int end_chunk = pass.triangle.chunk_of(tiles.end, row);
    T* reaction_out = reactions + pass.reaction_slot(tiles.begin) + thread;
    for (int chunk = first_chunk; chunk < end_chunk; ++chunk, reaction_out += 3 * Threads) {
      const int j = chunk * Threads + thread;
      group[warp][lane] = group[warp][lane + 32] = sources.point(j);
      if (law == Law::General)
        group_softening[warp][lane] = group_softening[warp][lane + 32] = sources.softening(j);
      __syncthreads();  // The chunk is whole, and the last one's reactions have been read.

#pragma unroll 1
      for (int g = 0; g < Warps; ++g) {
        T reaction[3] = {};
        meet_group<law, Shape>(own, &group[g][lane], &group_softening[g][lane],
                               sources.gravity.softening2, reaction);
        for (int axis = 0; axis < 3; ++axis)
          warp_reaction[warp][axis][g * 32 + lane] = reaction[axis];
        if ((chunk * Warps + g) % GroupsPerCarry != 0) continue;
#pragma unroll
        for (int b = 0; b < Bodies; ++b)
          for (int axis = 0; axis < 3; ++axis) carry(action[b][axis][thread], own.pull[b][axis]);
      }
      __syncthreads();  // Every warp's reactions are there, and the chunk may be replaced.

      for (int axis = 0; axis < 3; ++axis) {
        T sum = 0;
        for (int w = 0; w < Warps; ++w) sum -= warp_reaction[w][axis][thread];
        reaction_out[axis * Threads] = sum;
      }
    }

    T* action_out = actions + pass.action_slot(blockIdx.x, row) + thread;
#pragma unroll
    for (int b = 0; b < Bodies; ++b)
      for (int axis = 0; axis < 3; ++axis)
        action_out[axis * Shape::RowSize + b * Threads] =
            action[b][axis][thread] + own.pull[b][axis];
  }
}

constexpr int MostFoldSlices = 16;

// Adds up a pass's slots. A block takes 32 bodies; its warps split the slots between them, as few
// bodies alone would leave the memory system idle.
template <class T>
__global__ void __launch_bounds__(32 * MostFoldSlices)
    fold_slots(PairPass pass, const T* __restrict__ actions, const T* __restrict__ reactions,
               int count, double factor, Delivery delivery, Motion<T> motion) {
  const Triangle& triangle = pass.triangle;
  const int lane = threadIdx.x, slice = threadIdx.y, slices = blockDim.y;
  const int i = blockIdx.x * 32 + lane;
  const int row = i / triangle.row_size, chunk = i / triangle.chunk_size;
  const Range workers = pass.workers_on(row);
  const Range rows = pass.rows_on(chunk);
  if (workers.size() <= 0 && rows.size() <= 0 && !delivery.first && !delivery.last) return;

  T total[3] = {};
  T recent[3] = {};
  const auto add = [&](const T* slot, int plane_size) {
    for (int axis = 0; axis < 3; ++axis) {
      recent[axis] += slot[axis * plane_size];
      carry(total[axis], recent[axis]);
    }
  };
  actions += i % triangle.row_size;
  reactions += i % triangle.chunk_size;
#pragma unroll 4
  for (int worker = workers.begin + slice; worker < static_cast<int>(workers.end); worker += slices)
    add(actions + pass.action_slot(worker, row), triangle.row_size);
#pragma unroll 4
  for (int from = rows.begin + slice; from < static_cast<int>(rows.end); from += slices)
    add(reactions + pass.reaction_slot(triangle.tile_at(from, chunk)), triangle.chunk_size);

  __shared__ T slice_total[MostFoldSlices][3][32];
  for (int axis = 0; axis < 3; ++axis) slice_total[slice][axis][lane] = total[axis];
  __syncthreads();  // Every slice's sum is there.
  if (slice != 0 || i >= count) return;
  Vec3 sum;
  for (int s = 0; s < slices; ++s)
    sum += {slice_total[s][0][lane], slice_total[s][1][lane], slice_total[s][2][lane]};
  sum = delivery.add(i, sum * factor);
  if (delivery.last) motion.apply(i, sum);
}

}  // namespace nbody
