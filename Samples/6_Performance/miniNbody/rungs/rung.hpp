// The problem that every rung solves, and what a rung must offer.
#pragma once

#include <memory>
#include <rungs/device.hpp>

#include "nbody/model/bodies.hpp"

namespace mini {

constexpr float Softening2 = 1e-9F;
constexpr float Dt = 0.01F;

class Rung {
 public:
  virtual ~Rung() = default;
  virtual void take_steps(int steps) = 0;  // Returns when they are done.
  virtual void read(nbody::Bodies& bodies) = 0;
};

// Each takes unit masses. A GPU must be current.
using MakeRung = std::unique_ptr<Rung>(const nbody::Bodies& start, const rungs::Device& device);
MakeRung make_orig, make_soa, make_ftz, make_block, make_unroll, make_registers, make_pairs;

}  // namespace mini
