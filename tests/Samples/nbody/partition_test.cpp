#include <random>
#include <testing.hpp>

#include "nbody/forces/pair_plan.hpp"

namespace nbody {
namespace {

// Plays a pass as the kernels do, but each slot gathers who pulled, in place of a force.
class Ledger {
 public:
  explicit Ledger(int bodies) : bodies_(bodies), pulls_(bodies * bodies) {}

  void play(const PairPlan& plan, const PairPass& pass) {
    actions_.assign(plan.action_values() / 3, {});
    reactions_.assign(plan.reaction_values() / 3, {});
    for (int worker = 0; worker < pass.workers; ++worker)
      for (auto tile = pass.tiles_of(worker).begin; tile < pass.tiles_of(worker).end; ++tile)
        meet(pass, worker, tile);
    for (int i = 0; i < bodies_; ++i) fold(pass, i);
  }

  const std::vector<int>& pulls() const { return pulls_; }

 private:
  void meet(const PairPass& pass, int worker, std::int64_t tile) {
    const Triangle& triangle = pass.triangle;
    const int row = triangle.row_of(tile);
    const int chunk = triangle.chunk_of(tile, row);
    for (int r = 0; r < triangle.row_size; ++r)
      for (int c = 0; c < triangle.chunk_size; ++c) {
        actions_.at(pass.action_slot(worker, row) / 3 + r)
            .push_back(chunk * triangle.chunk_size + c);
        reactions_.at(pass.reaction_slot(tile) / 3 + c).push_back(row * triangle.row_size + r);
      }
  }

  void fold(const PairPass& pass, int i) {
    const Triangle& triangle = pass.triangle;
    const int row = i / triangle.row_size;
    const int chunk = i / triangle.chunk_size;
    const auto add = [&](const std::vector<int>& slot) {
      for (const int j : slot)
        if (j < bodies_) ++pulls_[i * bodies_ + j];
    };
    for (int worker = pass.workers_on(row).begin; worker < pass.workers_on(row).end; ++worker)
      add(actions_.at(pass.action_slot(worker, row) / 3 + i % triangle.row_size));
    for (int from = pass.rows_on(chunk).begin; from < pass.rows_on(chunk).end; ++from)
      add(reactions_.at(pass.reaction_slot(triangle.tile_at(from, chunk)) / 3 +
                        i % triangle.chunk_size));
  }

  int bodies_;
  std::vector<int> pulls_;
  std::vector<std::vector<int>> actions_;
  std::vector<std::vector<int>> reactions_;
};

TEST(Partition, LetsEveryBodyPullEveryOtherExactlyOnce) {
  std::mt19937 random(1);
  const auto from_one_to = [&](int most) { return 1 + static_cast<int>(random() % most); };
  for (int trial = 0; trial < 600; ++trial) {
    const int bodies = from_one_to(trial % 3 == 0 ? 6 : 70);  // Often fewer tiles than devices.
    const int chunk_size = from_one_to(5);
    const Triangle triangle(bodies, chunk_size * from_one_to(4), chunk_size);
    std::vector<double> weights(from_one_to(9));
    for (double& weight : weights) weight = std::pow(from_one_to(100), 3);

    Ledger ledger(bodies);
    for (const Share share : shares_by_weight(weights)) {
      const PairPlan plan(triangle, share, from_one_to(60), from_one_to(20));
      for (int index = 0; index < plan.passes(); ++index) ledger.play(plan, plan.pass(index));
    }
    ASSERT_THAT(ledger.pulls(), testing::Each(1)) << "trial " << trial;
  }
}

TEST(Partition, FollowsTheWeightsAndLeavesNoGapAtABillionBodies) {
  const Triangle triangle(1'000'000'000, 1024, 128);
  const std::vector<Share> shares = shares_by_weight({1, 3});
  const Range first = shares[0].of(triangle.tiles());
  const Range second = shares[1].of(triangle.tiles());
  EXPECT_EQ(first.begin, 0);
  EXPECT_EQ(first.end, second.begin);
  EXPECT_EQ(second.end, triangle.tiles());
  EXPECT_NEAR(1.0 * second.size() / first.size(), 3, 1e-9);
  EXPECT_EQ(triangle.row_of(triangle.tiles() - 1), triangle.rows - 1);
}

}  // namespace
}  // namespace nbody
