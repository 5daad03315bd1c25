#include "warp.hpp"

namespace rungs::emulator {
namespace {

// A source beyond either end of the warp is replaced by the lane itself.
int get_source_lane(const LaneCall& call, int lane) {
  const int selector = call.selector & (WarpSize - 1);
  switch (call.collective) {
    case Collective::ShuffleUp:
      return lane >= selector ? lane - selector : lane;
    case Collective::ShuffleDown:
      return lane + selector < WarpSize ? lane + selector : lane;
    case Collective::ShuffleXor:
      return lane ^ selector;
    default:
      return selector;
  }
}

}  // namespace

void Warp::complete_collective(const LaneCall& call, unsigned participants) {
  bool do_calls_match = true;
  unsigned ballot = 0;
  for_each_lane(participants, [&](int lane) {
    do_calls_match &= calls[lane].collective == call.collective && calls[lane].mask == call.mask;
    ballot |= static_cast<unsigned>(calls[lane].value != 0) << lane;
  });
  // Some participant is in another collective. The scheduler reports it if it never arrives.
  if (!do_calls_match) return;

  if (call.collective < Collective::ShuffleIndex) {
    for_each_lane(participants, [&](int lane) { calls[lane].result = ballot; });
  } else {
    constexpr std::uint64_t Poison = ~std::uint64_t{0};
    for_each_lane(participants, [&](int lane) {
      const int source = get_source_lane(calls[lane], lane);
      calls[lane].result = (participants >> source & 1) != 0 ? calls[source].value : Poison;
    });
  }
  collective_mask &= ~participants;
  ready_mask |= participants;
}

}  // namespace rungs::emulator
