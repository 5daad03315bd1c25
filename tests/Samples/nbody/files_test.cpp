#include <testing.hpp>

#include "nbody/io/table.hpp"
#include "nbody/io/tipsy.hpp"
#include "systems.hpp"

namespace nbody {
namespace {

using rungs::test::FailsWith;

const Bodies TwoBodies = {{1.5, {2, 3, 4}, {5, 6, -7}, 0}, {0.25, {-1, 0, 1e-3}, {8, 9, 10}, 0}};

TEST(Table, ReadsTheSameBodiesHoweverTheyAreWritten) {
  for (const char* text : {
           "1.5 2 3 4 5 6 -7\n0.25 -1 0 1e-3 8 9 10",
           "\ufeff# two\r\n\r\n1.5\t2\t3\t4\t5\t6\t-7\r\n0.25\t-1\t0\t.001\t8\t9\t10 # last\r\n",
           "0 1.5 2 3 4 5 6 -7\n1 0.25 -1 0 1D-3 +8 9 10\n",
           "2\n0.0\n1.5, 2, 3, 4, 5, 6, \u22127\n0.25, -1, 0, 1E-03, 8, 9, 10\n",
           "Two stars;;\nx;y;z;Mass (kg);vx;vy;vz\n2;3;4;1,5;5;6;-7\n-1;0;0,001;0,25;8;9;10\n;;;\n",
           "name,vz,vy,vx,z,y,x,m,note\n\"a, b\",-7,6,5,4,3,2,1.5,hot\nc,10,9,8,.001,0,-1,.25,\n",
           "# x y z vx vy vz m\n2 3 4 5 6 -7 1.5\n-1 0 1e-3 8 9 10 0.25\n",
       })
    EXPECT_EQ(read_table(text).bodies, TwoBodies) << text;
}

TEST(Table, NamesTheCauseAndPlaceOfAFault) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"1 2 3 4 5 6 7\n1 2 3 4 5", "line 2: it has 5 values"},
           {"1 2 3 4 5 6 7\n\n1 2 3 4x 5 6 7", "line 3: z is '4x'"},
           {"1 2 3 nan 5 6 7", "line 1"},
           {"1,2,3,4,5,6,7\n#DIV/0!,2,3,4,5,6,7", "line 2: it starts with a spreadsheet's error"},
           {"-1 2 3 4 5 6 7", "mass"},
           {"1 2 3 4 5 6", "6 columns"},
           {"3\n1 2 3 4 5 6 7\n", "announces 3 bodies and holds 1"},
           {"1,234;2;3;4;5;6;7", "may separate thousands"},
           {"0.5 2 3 4 5 6 7 0.1", "does not look like ids"},
           {"m,x,y,z,vx,vy,speed\n1,2,3,4,5,6,7", "no column is named vz"},
           {"Dear diary\n", "no bodies"},
       })
    EXPECT_THAT([text = text] { read_table(text); }, FailsWith(message));
}

TEST(Snapshots, KeepEveryBitOfADoubleRunInEitherFormat) {
  const rungs::test::ScratchFolder folder;
  Snapshot saved;
  saved.bodies = cube(50, Law::General);
  for (Body& body : saved.bodies) body.position = body.position * (1.0 / 3);
  RunRecord record;
  record.settings = {0.1, {}, 1e-3 / 7, 0.9, Integrator::Euler, Kernel::Tiled, true, false};
  record.bodies = 50;
  record.steps = 12;
  saved.time = record.time = 2.0 / 3;
  saved.record = record;
  for (const char* name : {"state.csv", "state.tipsy"}) {
    write_snapshot(folder / name, saved, {});
    const Snapshot read = read_snapshot(folder / name);
    EXPECT_EQ(read.bodies, saved.bodies);
    EXPECT_EQ(read.record, saved.record);
    EXPECT_EQ(read.time, saved.time);
  }
}

TEST(Snapshots, KeepIdsAsText) {
  const rungs::test::ScratchFolder folder;
  Snapshot saved;
  saved.ids = {"=SUM(A1)", "a, \"b\"", "#7", "007", "'quoted", "-x"};
  saved.bodies = cube(6);
  write_snapshot(folder / "ids.csv", saved, {});
  EXPECT_EQ(read_snapshot(folder / "ids.csv").ids, saved.ids);
}

TEST(Tipsy, RefusesDamageAtOnce) {
  Snapshot snapshot;
  snapshot.bodies = TwoBodies;
  const std::string good = format_tipsy(snapshot);
  const auto with = [&](std::size_t at, std::string_view bytes) {
    return std::string(good).replace(at, bytes.size(), bytes);
  };
  EXPECT_THAT([&] { read_tipsy(good.substr(0, 90)); }, FailsWith("truncated"));
  EXPECT_THAT([&] { read_tipsy(good + good); }, FailsWith("more than one snapshot"));
  EXPECT_THAT([&] { read_tipsy(with(15, "\x09")); }, FailsWith("dimensions"));
  EXPECT_THAT([&] { read_tipsy(with(11, "\x05")); }, FailsWith("header is damaged"));
  std::string boastful = good;
  boastful[8] = boastful[20] = '\x7f';
  EXPECT_THAT([&] { read_tipsy(boastful); }, FailsWith("truncated"));
  EXPECT_THAT([&] { read_tipsy(with(72, "\x7f\xc0")); }, FailsWith("body 2 (at byte 68)"));
}

}  // namespace
}  // namespace nbody
