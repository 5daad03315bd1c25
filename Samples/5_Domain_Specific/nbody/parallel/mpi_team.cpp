#include "nbody/parallel/mpi_team.hpp"

#include <algorithm>
#include <chrono>
#include <rungs/timing.hpp>
#include <thread>

namespace nbody {

MpiTeam::MpiTeam() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm_dup(MPI_COMM_WORLD, &outcomes_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &place_on_machine_);
  MPI_Comm_free(&machine);
  weigh(1);
}

void MpiTeam::weigh(double own_speed) {
  std::vector<double> speeds(size_);
  MPI_Allgather(&own_speed, 1, MPI_DOUBLE, speeds.data(), 1, MPI_DOUBLE, MPI_COMM_WORLD);
  share_ = shares_by_weight(speeds)[rank_];
}

// MPI_Allreduce may add in any order, and differently on each rank. Here each rank gathers one
// slice from all the others, adds it up in their order, and hands it back: 2 values sent for each.
void MpiTeam::sum(std::span<double> values) {
  constexpr std::size_t MostAtOnce = 1 << 26;  // MPI counts in int.
  for (std::size_t first = 0; first < values.size(); first += MostAtOnce) {
    const std::span part = values.subspan(first, std::min(MostAtOnce, values.size() - first));
    const Range all{0, std::ssize(part)};
    const Range own = all.piece(rank_, size_);
    std::vector<int> counts(size_), starts(size_), own_counts(size_, own.size()), own_starts(size_);
    for (int rank = 0; rank < size_; ++rank) {
      counts[rank] = all.piece(rank, size_).size();
      starts[rank] = all.piece(rank, size_).begin;
      own_starts[rank] = rank * own.size();
    }
    received_.resize(size_ * own.size() + 1);
    MPI_Alltoallv(part.data(), counts.data(), starts.data(), MPI_DOUBLE, received_.data(),
                  own_counts.data(), own_starts.data(), MPI_DOUBLE, MPI_COMM_WORLD);
    for (int rank = 1; rank < size_; ++rank)
      for (int k = 0; k < own.size(); ++k) received_[k] += received_[own_starts[rank] + k];
    MPI_Allgatherv(received_.data(), own.size(), MPI_DOUBLE, part.data(), counts.data(),
                   starts.data(), MPI_DOUBLE, MPI_COMM_WORLD);
  }
}

std::optional<std::string> MpiTeam::agree_on_outcome(const std::optional<std::string>& own_error) {
  // The least of each: the first rank that failed, and whether all did. They outlive this call
  // because a stranded rank's request does.
  outcome_ = {own_error ? rank_ : size_, own_error ? 1 : 0};
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(MPI_IN_PLACE, outcome_.data(), 2, MPI_INT, MPI_MIN, outcomes_, &request);

  // Lower ranks give up sooner, so that one message is printed and not one for each.
  const double patience = 1 + std::log2(1 + rank_);
  const rungs::Stopwatch watch;
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    stranded_ = own_error && watch.seconds() > patience;
    if (stranded_) return "rank " + std::to_string(rank_) + ": " + own_error.value_or("");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const auto [first_failed, all_failed] = outcome_;
  if (first_failed == size_) return std::nullopt;

  std::string message = own_error.value_or("");
  int length = static_cast<int>(message.size());
  MPI_Bcast(&length, 1, MPI_INT, first_failed, outcomes_);
  message.resize(length);
  MPI_Bcast(message.data(), length, MPI_CHAR, first_failed, outcomes_);
  return all_failed != 0 ? message : "rank " + std::to_string(first_failed) + ": " + message;
}

void MpiTeam::leave() const {
  if (stranded_) MPI_Abort(MPI_COMM_WORLD, 1);
  MPI_Finalize();
}

}  // namespace nbody
