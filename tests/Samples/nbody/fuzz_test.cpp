// Seeded damage to good files. The sanitize preset makes any stray read a failure.
#include <testing.hpp>

#include "nbody/io/table.hpp"
#include "nbody/io/tipsy.hpp"
#include "systems.hpp"

namespace nbody {
namespace {

std::string damaged(std::string bytes, std::mt19937& random) {
  constexpr std::string_view Pieces[] = {"\"", ",",  ";",   "\t",    "\n", "\r",     "#",
                                         "-",  "e9", "nan", "1e999", " ",  "\u00a0", "\xff\xff"};
  for (int edits = 1 + static_cast<int>(random() % 4); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    switch (random() % 5) {
      case 0:
        bytes.resize(at);
        break;
      case 1:
        bytes.erase(at, random() % 13);
        break;
      case 2:
        bytes.insert(at, Pieces[random() % std::size(Pieces)]);
        break;
      case 3:
        bytes.insert(at, bytes.substr(random() % bytes.size(), 12));
        break;
      default:
        bytes[at] = static_cast<char>(random());
    }
  }
  return bytes;
}

// A reader must give sound bodies or an Error, and the damage must bring about both.
void fuzz(Snapshot (*read)(std::string_view), const std::string& good) {
  constexpr int Trials = 10'000;
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < Trials; ++trial) {
    const std::string text = damaged(good, random);
    const std::vector<char> exact(text.begin(), text.end());  // Nothing readable lies past it.
    try {
      const Snapshot snapshot = read({exact.data(), exact.size()});
      ASSERT_FALSE(snapshot.bodies.empty());
      for (const Body& body : snapshot.bodies) ASSERT_EQ(fault_of(body), nullptr);
    } catch (const rungs::Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, Trials);
}

TEST(Fuzz, Tipsy) {
  Snapshot snapshot;
  snapshot.bodies = cube(3);
  snapshot.tipsy = TipsyRest{.counts = {1, 1, 1}, .fields = {}};
  fuzz(read_tipsy, format_tipsy(snapshot));
}

TEST(Fuzz, Tables) {
  fuzz(read_table, "2\n0.5\n# m x y z vx vy vz\n1 2 3 4 5 6 7\n1.5 -2 3e1 4 5 6 7\n");
  fuzz(read_table, "Title;;\r\nname;m;x;y;z;vx;vy;vz\r\n\"a;\"\"b\";1,5;2;3;4;5;6;7\r\n");
  fuzz(read_table,
       "# rungs-nbody format=1 bodies=1 steps=3 time=1 dt=0.5 precision=double\n"
       "id,m,x,y,z,vx,vy,vz,softening\n\"'=1\",1,2,3,4,5,6,7,0.1\n");
}

}  // namespace
}  // namespace nbody
