#include "nbody/forces/cpu_forces.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <numeric>

#include "nbody/forces/plain_pull.hpp"

namespace nbody {
namespace {

constexpr std::int64_t ReactionBytes = 12 << 20;  // A pass's slots stay in the last-level cache.
constexpr int ThreadedFrom = 768;  // Fewer bodies are done before threads would wake.
constexpr int Workers = 512;       // Fixed, so that sums are grouped the same way on any machine.

// Small tiles give few bodies more pieces for the threads, and keep the General law's sums short.
int tile_size_for(int count, Law law) {
  if (count <= 128) return rungs::round_up(count, 16);
  return count < 16384 || law == Law::General ? 256 : LargestTile;
}

}  // namespace

template <class T>
typename CpuForces<T>::Aligned CpuForces<T>::allocate(std::size_t count) {
  void* memory = std::aligned_alloc(64, rungs::round_up(count * sizeof(T) + 1, 64));
  if (memory == nullptr) throw std::bad_alloc();
  return {static_cast<T*>(memory), std::free};
}

template <class T>
CpuForces<T>::CpuForces(const Sources<T>& sources, Share share)
    : sources_(sources),
      share_(share),
      tile_size_(tile_size_for(sources.count, sources.gravity.law)),
      // The extra keeps the five columns from falling on the same cache sets.
      padded_(rungs::round_up(sources.count, tile_size_) + 80),
      plan_({sources.count, tile_size_, tile_size_}, share,
            ReactionBytes / (3 * tile_size_ * sizeof(T)), Workers),
      columns_(allocate(5 * padded_)),
      actions_(allocate(plan_.action_values())),
      reactions_(allocate(plan_.reaction_values())) {}

template <class T>
Columns<T> CpuForces<T>::gather_columns() {
  const auto column = [&](int index) { return columns_.get() + index * padded_; };
  for (int i = 0; i < rungs::round_up(sources_.count, tile_size_); ++i) {
    const Point<T> point = sources_.point(i);
    column(0)[i] = point.x;
    column(1)[i] = point.y;
    column(2)[i] = point.z;
    column(3)[i] = point.mass;
    column(4)[i] = sources_.softening(i);
  }
  return {column(0), column(1),      column(2),  column(3),
          column(4), sources_.count, tile_size_, sources_.gravity};
}

template <class T>
double CpuForces<T>::meet(const Columns<T>& columns, const PairPass& pass) {
  const Triangle& triangle = pass.triangle;
  double factor = 0;
#pragma omp parallel for schedule(dynamic) \
    reduction(max : factor) if (sources_.count >= ThreadedFrom)
  for (int worker = 0; worker < pass.workers; ++worker) {
    const Range run = pass.tiles_of(worker);
    for (int row = triangle.row_of(run.begin); row <= triangle.row_of(run.end - 1); ++row) {
      T* action = &actions_[pass.action_slot(worker, row)];
      std::fill_n(action, 3 * tile_size_, 0);
      const Range tiles = triangle.within_row(run, row);
      for (std::int64_t tile = tiles.begin; tile < tiles.end; ++tile)
        factor = meet_tile(columns, row, triangle.chunk_of(tile, row), action,
                           &reactions_[pass.reaction_slot(tile)]);
    }
  }
  return factor;
}

template <class T>
void CpuForces<T>::fold(const PairPass& pass, double factor,
                        std::vector<Vec3>& accelerations) const {
  const int size = tile_size_;
#pragma omp parallel for schedule(dynamic) if (sources_.count >= ThreadedFrom)
  for (int row = pass.first_row; row < pass.triangle.rows; ++row) {
    const Range workers = pass.workers_on(row);
    const Range rows = pass.rows_on(row);
    if (workers.size() <= 0 && rows.size() <= 0) continue;
    double sum[3 * LargestTile];
    std::fill_n(sum, 3 * size, 0);
    const auto add = [&](const T* slot) {
      for (int k = 0; k < 3 * size; ++k) sum[k] += slot[k];
    };
    for (int worker = workers.begin; worker < workers.end; ++worker)
      add(&actions_[pass.action_slot(worker, row)]);
    for (int from = rows.begin; from < rows.end; ++from)
      add(&reactions_[pass.reaction_slot(pass.triangle.tile_at(from, row))]);
    for (int k = 0; k < std::min(size, sources_.count - row * size); ++k)
      accelerations[row * size + k] += Vec3{sum[k], sum[size + k], sum[2 * size + k]} * factor;
  }
}

template <class T>
void CpuForces<T>::pairs(std::vector<Vec3>& accelerations, const OnPass& on_pass) {
  const Columns<T> columns = gather_columns();
  accelerations.assign(sources_.count, {});
  for (std::int64_t index = 0; index < plan_.passes(); ++index) {
    const PairPass pass = plan_.pass(index);
    fold(pass, meet(columns, pass) * sources_.gravity.pair_factor(), accelerations);
    on_pass((index + 1.0) / plan_.passes());
  }
}

template <class T>
void CpuForces<T>::reference(std::vector<Vec3>& accelerations, const OnPass& on_pass) const {
  accelerations.assign(sources_.count, {});
  const Range share = share_.of(sources_.count);
  const std::int64_t passes = 1 + (share.size() * sources_.count >> 27);
  for (std::int64_t index = 0; index < passes; ++index) {
    const Range others = share.piece(index, passes);
#pragma omp parallel for if (sources_.count > 64)
    for (int i = 0; i < sources_.count; ++i) accelerations[i] += plain_pull(sources_, i, others);
    on_pass((index + 1.0) / passes);
  }
}

template <class T>
double CpuForces<T>::potential() {
  const Columns<T> columns = gather_columns();
  const Range bodies = share_.of_triangle(sources_.count);
  std::vector<double> each(bodies.size());
#pragma omp parallel for schedule(dynamic, 64) if (sources_.count >= ThreadedFrom)
  for (std::int64_t j = bodies.begin; j < bodies.end; ++j)
    each[j - bodies.begin] = columns.mass[j] * potential_below(columns, j);
  return -sources_.gravity.constant * std::accumulate(each.begin(), each.end(), 0.0);
}

template class CpuForces<float>;
template class CpuForces<double>;

}  // namespace nbody
