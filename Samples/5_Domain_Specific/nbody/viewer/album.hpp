#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <optional>
#include <rungs/output_file.hpp>
#include <vector>

#include "nbody/cli/options.hpp"

namespace nbody {

// The files of -screenshot and -frames. Making one proves that they can be written.
class Album {
 public:
  using Pixels = std::vector<std::uint8_t>;

  Album(const Options& options, std::vector<Path> inputs);

  // Compressing a frame takes far longer than drawing it, so several threads do that meanwhile.
  void add_frame(Pixels pixels);
  void finish_frames();
  void save_screenshot(const Pixels& pixels);

  std::int64_t frames() const { return frames_; }

 private:
  Path frame_path(std::int64_t number) const;
  void prepare_folder(bool overwrite);
  void save(rungs::OutputFile& file, const Pixels& pixels) const;

  ViewOptions view_;
  std::vector<Path> inputs_;
  std::optional<rungs::OutputFile> screenshot_;
  std::vector<Path> earlier_frames_;
  std::int64_t frames_ = 0;
  std::deque<std::future<void>> saving_;
};

}  // namespace nbody
