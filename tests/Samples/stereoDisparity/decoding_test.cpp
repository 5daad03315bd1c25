#include <gtest/gtest.h>

#include <future>
#include <rungs/error.hpp>
#include <string_view>

#include "stereoDisparity/io/image.hpp"

namespace rungs::stereo {
namespace {

constexpr int Rounds = 20000;

int refusals(std::string_view bytes, std::string_view cause) {
  int count = 0;
  for (int round = 0; round < Rounds; ++round) {
    try {
      decode_pnm(bytes);
    } catch (const Error& error) {
      count += std::string_view(error.what()).contains(cause);
    }
  }
  return count;
}

// A pair's two images and a sequence's frames are decoded at once.
TEST(Decoding, EachThreadGetsItsOwnVerdict) {
  auto bad_header = std::async(std::launch::async, refusals, "P5 0 0 255\n", "zero");
  auto bad_row = std::async(std::launch::async, refusals, "P2 2 1 255\n1 x\n", "junk");
  EXPECT_EQ(refusals("P2 2 1 255\n1 2\n", ""), 0);
  EXPECT_EQ(bad_header.get(), Rounds);
  EXPECT_EQ(bad_row.get(), Rounds);
}

}  // namespace
}  // namespace rungs::stereo
