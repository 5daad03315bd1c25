#pragma once

#include <span>

#include "nbody/parallel/share.hpp"

namespace nbody {

// Processes that each hold the whole state and work out a share of the forces. All of them make
// the same calls in the same order. This one is a team of one; MpiTeam is the other kind.
class Team {
 public:
  virtual ~Team() = default;

  virtual int size() const { return 1; }
  virtual bool leads() const { return true; }  // The leader alone prints and writes.
  virtual int place_on_machine() const { return 0; }

  // Shares are equal until the members say how fast each is.
  virtual void weigh(double /*own_speed*/) {}
  virtual Share share() const { return {}; }

  // Replaces each value by its sum over the team, added in the members' order.
  virtual void sum(std::span<double> /*values*/) {}

  double sum_of(double value) {
    sum({&value, 1});
    return value;
  }
  double leaders(double value) { return sum_of(leads() ? value : 0); }
  bool any(bool value) { return sum_of(value ? 1 : 0) > 0; }
};

}  // namespace nbody
