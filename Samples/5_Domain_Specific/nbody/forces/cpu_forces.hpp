#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "nbody/forces/cpu_tiles.hpp"
#include "nbody/forces/pair_plan.hpp"

namespace nbody {

// One process's share of the pairs, on all its threads. The bits do not depend on their number.
template <class T>
class CpuForces {
 public:
  using OnPass = std::function<void(double fraction_done)>;

  // `sources` must outlive this. Its points are read afresh by each call.
  CpuForces(const Sources<T>& sources, Share share);

  void pairs(std::vector<Vec3>& accelerations, const OnPass& on_pass);
  void reference(std::vector<Vec3>& accelerations, const OnPass& on_pass) const;
  double potential();

 private:
  using Aligned = std::unique_ptr<T[], void (*)(void*)>;
  static Aligned allocate(std::size_t count);

  Columns<T> gather_columns();
  double meet(const Columns<T>& columns, const PairPass& pass);
  void fold(const PairPass& pass, double factor, std::vector<Vec3>& accelerations) const;

  Sources<T> sources_;
  Share share_;
  int tile_size_;
  std::size_t padded_;
  PairPlan plan_;
  Aligned columns_;
  Aligned actions_;
  Aligned reactions_;
};

}  // namespace nbody
