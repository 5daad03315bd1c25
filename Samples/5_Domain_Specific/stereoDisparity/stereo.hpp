// Stereo matching of rectified pairs: the library's one public header.
// A disparity d at (x, y) says that left(x, y) shows what right(x - d, y) shows.
// Whatever fails throws a std::runtime_error that names the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

struct CUstream_st;  // What a cudaStream_t points to.

namespace rungs::stereo {

constexpr int MaxSide = 32768;
constexpr int MaxDisparities = 1024;
constexpr int MaxWindow = 31;
constexpr int MaxPenalty = 224;

// Pixels that the caller owns, with 8 bits to a channel.
struct ImageView {
  const std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  int channels = 1;       // 1 for grey, 3 for RGB, or 4 for RGB and a byte that is ignored.
  std::size_t pitch = 0;  // Bytes from one row to the next; 0 if the rows are not padded.
};

// Both ends are included, and either may be negative.
struct Range {
  int min = 0;
  int max = 0;

  constexpr int count() const { return max - min + 1; }
  bool operator==(const Range&) const = default;
};

enum class Method { Sad, Sgm };
enum class SadKernel { Textbook, RunningSums };

// Block matching: the least sum of absolute differences over a square window wins.
struct SadSettings {
  int window = 17;  // Odd.
  SadKernel kernel = SadKernel::RunningSums;

  bool operator==(const SadSettings&) const = default;
};

// Semi-global matching. Penalties are in census bits, of which a pixel has 30.
struct SgmSettings {
  int small_penalty = 15;             // For a step of one disparity between neighbours.
  int large_penalty = 130;            // For a larger step; it shrinks across edges of the image.
  int uniqueness = 5;                 // Percent by which a winner must beat its rivals; 0 is off.
  std::optional<int> left_right = 1;  // Pixels by which the two views may disagree; none is off.
  int speckle = 100;                  // Regions of fewer pixels are rejected; 0 is off.
  bool median = true;
  bool keep_holes = false;  // Rejected pixels are infinite, not filled from the background.

  bool operator==(const SgmSettings&) const = default;
};

struct Settings {
  Range range = {0, 127};
  Method method = Method::Sgm;
  SadSettings sad = {};
  SgmSettings sgm = {};

  bool operator==(const Settings&) const = default;
};

// Matches pairs of one size on the current GPU, keeping its buffers from one to the next.
// It is missing from a library that was built without CUDA.
class GpuMatcher {
 public:
  GpuMatcher(int width, int height, const Settings& settings);
  GpuMatcher(GpuMatcher&&) noexcept;
  GpuMatcher& operator=(GpuMatcher&&) noexcept;
  ~GpuMatcher();

  // Changes the job, once earlier matches have finished. Allocates only if it needs more memory.
  void configure(int width, int height, const Settings& settings);

  // Puts the work on the stream and returns at once. The images and the width * height
  // disparities are in memory that the GPU can reach. One matcher serves one stream at a time.
  void match(const ImageView& left, const ImageView& right, float* disparities,
             CUstream_st* stream = nullptr);

  std::size_t memory_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The same on the processor's vector units and cores, with the same result to the bit.
class CpuMatcher {
 public:
  CpuMatcher(int width, int height, const Settings& settings);
  CpuMatcher(CpuMatcher&&) noexcept;
  CpuMatcher& operator=(CpuMatcher&&) noexcept;
  ~CpuMatcher();

  void match(const ImageView& left, const ImageView& right, float* disparities);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct FoundRange {
  Range range;                 // With a margin for what small copies cannot show.
  Range certain;               // Without it.
  bool reliable = true;        // False if too little matched: the range is then a guess.
  bool looks_swapped = false;  // Nearly all of the scene has negative disparities.
  bool clipped = false;        // The scene spans more than MaxDisparities.
};

// Finds a pair's range by matching small copies of it. The images are in host memory.
FoundRange find_range(const ImageView& left, const ImageView& right);

}  // namespace rungs::stereo
