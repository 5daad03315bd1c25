// The exact test, and the two shortcuts that must agree with it.
#include "MonteCarloPi/cpu/screen.hpp"

#include <testing.hpp>

#include <vector_targets.hpp>
#include "MonteCarloPi/gpu/screen.cuh"
#include "boundary.hpp"

namespace rungs::pi {
namespace {

TEST(ExactTest, SplitsNeighboursAtAPythagoreanPoint) {
  // 3/5 is 0x9999... and 4/5 is 0xcccc...: the middles of their steps are 0.1 and 0.3 steps short.
  constexpr Point Below{0x9999999999999999, 0xcccccccccccccccc};
  constexpr std::uint64_t SingleStep = std::uint64_t{1} << 32;
  for (const auto& [precision, step] :
       {std::pair{Precision::Double, std::uint64_t{1}}, {Precision::Single, SingleStep}}) {
    EXPECT_TRUE(is_inside(Below, precision));
    EXPECT_FALSE(is_inside({Below.x + step, Below.y}, precision));
    EXPECT_FALSE(is_inside({Below.x, Below.y + step}, precision));
    EXPECT_TRUE(is_inside(Point{0, ~std::uint64_t{0}}, precision));
    EXPECT_FALSE(is_inside(Point{~std::uint64_t{0}, ~std::uint64_t{0}}, precision));
  }
  EXPECT_TRUE(is_inside({Below.x + 1, Below.y + 1}, Precision::Single));
}

TEST(CpuScreen, SettlesNoCellWrongly) {
  const std::vector<Cell> cells = cells_along_the_circle();
  for (const Side side : {Side::Inside, Side::Crossed, Side::Outside}) {
    std::vector<Cell> alike;
    std::ranges::copy_if(cells, std::back_inserter(alike),
                         [&](Cell cell) { return side_of(cell) == side; });
    test::on_every_vector_target([&] {
      std::vector<int> doubtful;
      const std::size_t inside = screen_cells(alike, 0, doubtful);
      EXPECT_EQ(inside, side == Side::Inside ? alike.size() - doubtful.size() : 0);
      if (side == Side::Crossed)
        EXPECT_EQ(doubtful.size(), alike.size());
      else
        EXPECT_LT(doubtful.size(), alike.size() / 10);
    });
  }
}

TEST(CpuScreen, CountsNeighboursAstrideTheCircle) {
  constexpr int Pairs = 5003;
  constexpr Cell Flips = 0x1234abcd;
  for (const Precision precision : {Precision::Single, Precision::Double}) {
    const std::vector<Point> points = pairs_astride_the_circle(Pairs, precision);
    std::vector<Cell> cells(points.size());
    std::ranges::transform(points, cells.begin(), [](Point p) { return cell_of(p) ^ Flips; });
    test::on_every_vector_target([&] {
      EXPECT_EQ(count_cells(cells, Flips, precision, [&](int at) { return points[at]; }), Pairs);
    });
  }
}

TEST(GpuScreen, ItsArithmeticSettlesNoCellWrongly) {
  const std::vector<Cell> cells = cells_along_the_circle();
  std::size_t settled = 0;
  for (const Cell cell : cells) {
    Screen screen;
    screen.add(cell);
    if (!screen.settled()) continue;
    ++settled;
    ASSERT_EQ(side_of(cell), screen.outside() == 1 ? Side::Outside : Side::Inside) << cell;
  }
  EXPECT_GT(settled, cells.size() * 3 / 4);
}

}  // namespace
}  // namespace rungs::pi
