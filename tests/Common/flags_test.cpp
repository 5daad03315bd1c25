#include <cstdint>
#include <rungs/checks.hpp>
#include <rungs/flags.hpp>

#include "testing.hpp"

namespace rungs {
namespace {

using test::FailsWith;
using Words = std::vector<std::string>;

struct Parsed {
  int count = 7;
  int offset = 0;
  std::uint64_t seed = 0;
  std::optional<double> step;
  bool fast = false;
  bool twice = false;
  std::string file;
  DeviceRequest device;
};

Parsed parse(const Words& words) {
  Parsed parsed;
  Flags flags({"demo", "A demo", "1", words});
  flags.whole("count,i", parsed.count, 1, 2'000'000, "");
  flags.whole("offset", parsed.offset, -9, 9, "");
  flags.whole("seed", parsed.seed, std::uint64_t{0}, UINT64_MAX, "");
  flags.real("step", parsed.step, Sign::Positive, "");
  flags.toggle("fast", parsed.fast, "");
  flags.choice<bool>("precision", parsed.twice, {{"single", false}, {"double", true}}, "");
  flags.path("file", parsed.file, "");
  parsed.device = flags.parse();
  return parsed;
}

TEST(Flags, TakeEverySpelling) {
  for (const Words& words : std::vector<Words>{{"-count=10"},
                                               {"--count", "10"},
                                               {"-COUNT=1e1"},
                                               {"-i", "010"},
                                               {"-count=3", "-Count=10"},
                                               {"demo", "-gpu", "-noprompt", "-i=10"}})
    EXPECT_EQ(parse(words).count, 10) << words.front();
  EXPECT_EQ(parse({"-offset", "-5"}).offset, -5);
  EXPECT_EQ(parse({"-seed=18446744073709551615"}).seed, UINT64_MAX);
  EXPECT_TRUE(parse({"--precision=\"Double\""}).twice);
  EXPECT_TRUE(parse({"-fast", "-FAST"}).fast);
  EXPECT_EQ(parse({"-file=A--b=c.bin"}).file, "A--b=c.bin");
  EXPECT_FALSE(parse({}).step);
}

TEST(Flags, RefuseBadValuesByName) {
  for (const std::string text : {"12x", "-1", "nan", "inf", "1.5", "0", "1e99", "0x10", " 1"})
    EXPECT_THAT([&] { parse({"-count=" + text}); }, FailsWith("'" + text + "' for -count"));
  EXPECT_THAT([] { parse({"-seed=18446744073709551616"}); }, FailsWith("-seed"));
  EXPECT_THAT([] { parse({"-step=nan"}); }, FailsWith("-step"));
  EXPECT_THAT([] { parse({"-precision=half"}); }, FailsWith("single|double"));
  EXPECT_THAT([] { parse({"-colour"}); }, FailsWith("-colour"));
  EXPECT_THAT([] { parse({"-count"}); }, FailsWith("-count"));
  EXPECT_THAT([] { parse({"-count=", "5"}); }, FailsWith("-count needs a value"));
  EXPECT_THAT([] { parse({"-file", "-fast"}); }, FailsWith("-file needs a value"));
}

TEST(Flags, DeviceComesFromFlagThenVariable) {
  using Kind = DeviceRequest::Kind;
  setenv("RUNGS_DEVICE", "auto", 1);
  EXPECT_EQ(parse({}).device.kind, Kind::GpuElseCpu);
  EXPECT_EQ(parse({"-device", "1"}).device.index, 1);
  EXPECT_EQ(parse({"-cpu"}).device.kind, Kind::Cpu);
  setenv("RUNGS_DEVICE", "banana", 1);
  EXPECT_THAT([] { parse({}); }, FailsWith("RUNGS_DEVICE"));
  unsetenv("RUNGS_DEVICE");
  EXPECT_EQ(parse({}).device.kind, Kind::FastestGpu);
}

TEST(Checks, FailOnNanAndOnExcess) {
  EXPECT_NO_THROW(require_within("error", 1, 1));
  EXPECT_THAT([] { require_within("error", 1.01, 1); }, FailsWith("error is 1.01"));
  EXPECT_THAT([] { require_within("error", std::nan(""), 1); }, FailsWith("nan"));
}

}  // namespace
}  // namespace rungs
