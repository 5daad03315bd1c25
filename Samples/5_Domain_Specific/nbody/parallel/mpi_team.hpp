#pragma once

#include <mpi.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "nbody/parallel/team.hpp"

namespace nbody {

// The ranks of an MPI job. Only host memory is handed to MPI, so it need not know CUDA.
class MpiTeam final : public Team {
 public:
  MpiTeam();  // Starts MPI.

  int size() const override { return size_; }
  bool leads() const override { return rank_ == 0; }
  int place_on_machine() const override { return place_on_machine_; }
  void weigh(double own_speed) override;
  Share share() const override { return share_; }
  void sum(std::span<double> values) override;

  // Every rank calls this once, when its work ends, well or not. It returns the job's error.
  std::optional<std::string> agree_on_outcome(const std::optional<std::string>& own_error);

  // True if this rank failed while the others went on, or wait for it. It must speak for itself.
  bool stranded() const { return stranded_; }

  // Stops MPI. If this rank is stranded, that ends every process of the job.
  void leave() const;

 private:
  int rank_ = 0;
  int size_ = 1;
  int place_on_machine_ = 0;
  Share share_;
  MPI_Comm outcomes_ = MPI_COMM_NULL;  // Its own, so that it cannot be mistaken for a step's sum.
  std::array<int, 2> outcome_{};
  bool stranded_ = false;
  std::vector<double> received_;
};

}  // namespace nbody
