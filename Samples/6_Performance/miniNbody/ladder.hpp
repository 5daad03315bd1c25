#pragma once

#include <string>
#include <vector>

#include "miniNbody/rungs/rung.hpp"

namespace mini {

// Beyond this a plain float sum is so large that it rounds single pulls away.
constexpr int MostBodies = 1 << 22;

struct Variant {
  std::string name;
  std::string idea;
  MakeRung* make = nullptr;  // Null for the GPU's rungs in a build without CUDA.
  bool copies = true;        // Whether a step takes the state to the GPU and back.
};

// From the lowest rung up.
std::vector<Variant> ladder();

struct Measurement {
  double ms = 0;
  double billion_interactions_per_second = 0;
  double error = 0;  // Of the first step, relative to the reference.
};

// Ten steps, the first checked and the others timed. Fails if the check does.
Measurement measure(const Variant& variant, int bodies, const rungs::Device& device);

}  // namespace mini
