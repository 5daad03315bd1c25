// Each pair once, on a processor's vector unit.
// Idea:  a vector of j-bodies meets a few broadcast i-bodies, so each load and each update of the
//        reactions serves several pairs.
// Limit: the multiply-add pipes.
#include "nbody/forces/cpu_tiles.hpp"

#include <algorithm>

// These loops keep arrays of vectors, which SVE's sizeless types cannot be; NEON serves there.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nbody/forces/cpu_tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbody::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
template <class T>
using Vector = hn::Vec<hn::ScalableTag<T>>;

constexpr bool Avx512 = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
constexpr int Own = Avx512 ? 4 : 2;  // i-bodies at a time: as many as the registers hold.

// Sixteen registers cannot overlap enough pairs to hide a weight's long chain of operations, so
// a run's weights get a loop of their own. For doubles that would leave the divider idle.
template <class T>
constexpr bool WeighsFirst = HWY_ARCH_X86 && !Avx512 && std::is_same_v<T, float>;

// With an estimate y of 1 / r and e = 1 - r^2 y^2, the cube is y^3 (1 + 3e/2 + 15e^2/8 + ...).
// AVX-512's 14 bits need one term. Constant factors are left to the caller.
constexpr float FirstOrder = 5.0F / 3;
constexpr float SecondOrderRoot = 1.4F;
constexpr float SecondOrderRest = 28.0F / 75;
template <class T>
constexpr double CubeFactor =
    std::is_same_v<T, double> ? 1
    : Avx512 ? 1 / (FirstOrder - 1.0)
             : 1 / ((SecondOrderRoot - 1.0) * (SecondOrderRoot - 1.0) + SecondOrderRest);

HWY_INLINE Vector<float> inverse_cube(Vector<float> r2) {
  const hn::ScalableTag<float> d;
  auto y = hn::ApproximateReciprocalSqrt(r2);
  if (!HWY_ARCH_X86 || HWY_TARGET >= HWY_EMU128)  // These start with under 12 bits.
    y = hn::Mul(y, hn::NegMulAdd(hn::Mul(r2, hn::Set(d, 0.5F)), hn::Mul(y, y), hn::Set(d, 1.5F)));
  const auto y2 = hn::Mul(y, y);
  if (Avx512) return hn::Mul(hn::Mul(y2, y), hn::NegMulAdd(r2, y2, hn::Set(d, FirstOrder)));
  const auto root = hn::MulSub(r2, y2, hn::Set(d, SecondOrderRoot));
  return hn::Mul(hn::Mul(y2, y), hn::MulAdd(root, root, hn::Set(d, SecondOrderRest)));
}

HWY_INLINE Vector<double> inverse_cube(Vector<double> r2) {
  return hn::Div(hn::Set(hn::ScalableTag<double>(), 1), hn::Mul(r2, hn::Sqrt(r2)));
}

// Bodies i to i + Own meet a run of j-bodies, a vector at a time.
template <class T, Law law, bool Reacts>
HWY_INLINE void meet_run(const Columns<T>& bodies, int i, int begin, int end,
                         Vector<T> (&pull)[Own][3], T* HWY_RESTRICT reaction) {
  const hn::ScalableTag<T> d;
  constexpr int Lanes = hn::MaxLanes(d);
  const T* const position[3] = {bodies.x, bodies.y, bodies.z};
  const int size = bodies.tile_size;
  Vector<T> own[Own][3];
  for (int b = 0; b < Own; ++b)
    for (int axis = 0; axis < 3; ++axis) own[b][axis] = hn::Set(d, position[axis][i + b]);

  const auto weigh = [&](int b, int j) HWY_ATTR {
    auto r2 = law != Law::General ? hn::Set(d, bodies.gravity.softening2)
                                  : hn::Add(hn::Set(d, bodies.half_softening2[i + b]),
                                            hn::Load(d, bodies.half_softening2 + j));
    for (int axis = 0; axis < 3; ++axis) {
      const auto offset = hn::Sub(hn::Load(d, position[axis] + j), own[b][axis]);
      r2 = hn::MulAdd(offset, offset, r2);
    }
    return inverse_cube(r2);
  };
  Vector<T> weights[LargestTile / Lanes][Own];
  if (WeighsFirst<T>)
    for (int j = begin, k = 0; j < end; j += Lanes, ++k)
#pragma GCC unroll 4
      for (int b = 0; b < Own; ++b) weights[k][b] = weigh(b, j);

  for (int j = begin, k = 0; j < end; j += Lanes, reaction += Lanes, ++k) {
    Vector<T> on_own[Own];
    Vector<T> on_other[Own];
#pragma GCC unroll 4
    for (int b = 0; b < Own; ++b) {
      constexpr bool Equal = law == Law::EqualMasses;
      const auto weight = WeighsFirst<T> ? weights[k][b] : weigh(b, j);
      on_own[b] = Equal ? weight : hn::Mul(weight, hn::Load(d, bodies.mass + j));
      on_other[b] = Equal ? weight : hn::Mul(weight, hn::Set(d, bodies.mass[i + b]));
    }
    Vector<T> other[3];  // Read before any store, so that weigh()'s offsets can be reused.
    for (int axis = 0; axis < 3; ++axis) other[axis] = hn::Load(d, position[axis] + j);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      auto back = Reacts ? hn::Load(d, reaction + axis * size) : hn::Zero(d);
#pragma GCC unroll 4
      for (int b = 0; b < Own; ++b) {
        const auto offset = hn::Sub(other[axis], own[b][axis]);
        pull[b][axis] = hn::MulAdd(offset, on_own[b], pull[b][axis]);
        back = hn::NegMulAdd(offset, on_other[b], back);
      }
      if (Reacts) hn::Store(back, d, reaction + axis * size);
    }
  }
}

template <class T, Law law>
void meet_tile_under(const Columns<T> bodies, int row, int chunk, T* action, T* reaction) {
  const hn::ScalableTag<T> d;
  const int size = bodies.tile_size;
  const int span = std::max<int>(Own, hn::Lanes(d));
  const int first_i = row * size;
  const int first_j = chunk * size;
  const int end_j = std::min(first_j + size, rungs::round_up(bodies.count, span));
  std::fill_n(reaction, 3 * size, 0);

  for (int i = first_i; i < std::min(first_i + size, bodies.count); i += Own) {
    Vector<T> pull[Own][3];
    for (auto& axes : pull) axes[0] = axes[1] = axes[2] = hn::Zero(d);
    int j = first_j;
    if (row == chunk) {
      // On the diagonal only the vector that holds these bodies sees its pairs from both sides.
      j = i / span * span + span;
      meet_run<T, law, false>(bodies, i, j - span, j, pull, reaction);
    }
    meet_run<T, law, true>(bodies, i, j, end_j, pull, reaction + (j - first_j));
#pragma GCC unroll 4
    for (int b = 0; b < Own; ++b)
      for (int axis = 0; axis < 3; ++axis)
        action[axis * size + i - first_i + b] += hn::GetLane(hn::SumOfLanes(d, pull[b][axis]));
  }
  if (row == chunk)
    for (int k = 0; k < 3 * size; ++k) action[k] += reaction[k];
}

template <class T>
double meet_any_tile(const Columns<T>& bodies, int row, int chunk, T* action, T* reaction) {
  const Law law = bodies.gravity.law;
  const auto meet = law == Law::EqualMasses   ? meet_tile_under<T, Law::EqualMasses>
                    : law == Law::MixedMasses ? meet_tile_under<T, Law::MixedMasses>
                                              : meet_tile_under<T, Law::General>;
  meet(bodies, row, chunk, action, reaction);
  return CubeFactor<T>;
}

template <class T>
double sum_potential(const Columns<T>& bodies, int j) {
  const hn::ScalableTag<T> d;
  const T* const position[3] = {bodies.x, bodies.y, bodies.z};
  double total = 0;
  for (int first = 0; first < j; first += bodies.tile_size) {
    auto sum = hn::Zero(d);
    for (int i = first; i < std::min(first + bodies.tile_size, j); i += hn::Lanes(d)) {
      auto r2 =
          hn::Add(hn::Set(d, bodies.half_softening2[j]), hn::Load(d, bodies.half_softening2 + i));
      for (const T* axis : position) {
        const auto offset = hn::Sub(hn::Load(d, axis + i), hn::Set(d, axis[j]));
        r2 = hn::MulAdd(offset, offset, r2);
      }
      const auto counts = hn::And(hn::FirstN(d, j - i), hn::Gt(r2, hn::Set(d, LeastSoftening2<T>)));
      sum = hn::Add(
          sum, hn::IfThenElseZero(counts, hn::Div(hn::Load(d, bodies.mass + i), hn::Sqrt(r2))));
    }
    total += hn::GetLane(hn::SumOfLanes(d, sum));
  }
  return total;
}

}  // namespace

// Highway's dispatch tables take no templates.
double meet_float_tile(const Columns<float>& bodies, int row, int chunk, float* action,
                       float* reaction) {
  return meet_any_tile(bodies, row, chunk, action, reaction);
}
double meet_double_tile(const Columns<double>& bodies, int row, int chunk, double* action,
                        double* reaction) {
  return meet_any_tile(bodies, row, chunk, action, reaction);
}
double float_potential(const Columns<float>& bodies, int j) { return sum_potential(bodies, j); }
double double_potential(const Columns<double>& bodies, int j) { return sum_potential(bodies, j); }

}  // namespace nbody::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbody {

HWY_EXPORT(meet_float_tile);
HWY_EXPORT(meet_double_tile);
HWY_EXPORT(float_potential);
HWY_EXPORT(double_potential);

double meet_tile(const Columns<float>& bodies, int row, int chunk, float* action, float* reaction) {
  return HWY_DYNAMIC_DISPATCH(meet_float_tile)(bodies, row, chunk, action, reaction);
}
double meet_tile(const Columns<double>& bodies, int row, int chunk, double* action,
                 double* reaction) {
  return HWY_DYNAMIC_DISPATCH(meet_double_tile)(bodies, row, chunk, action, reaction);
}
double potential_below(const Columns<float>& bodies, int j) {
  return HWY_DYNAMIC_DISPATCH(float_potential)(bodies, j);
}
double potential_below(const Columns<double>& bodies, int j) {
  return HWY_DYNAMIC_DISPATCH(double_potential)(bodies, j);
}

}  // namespace nbody
#endif
