#include "nbody/viewer/album.hpp"

#include <algorithm>
#include <rungs/numbers.hpp>
#include <rungs/png.hpp>
#include <thread>

namespace nbody {

namespace fs = std::filesystem;

Album::Album(const Options& options, std::vector<Path> inputs)
    : view_(options.view), inputs_(std::move(inputs)) {
  if (view_.screenshot && view_.screenshot->has_extension() &&
      rungs::lowercase(view_.screenshot->extension()) != ".png")
    rungs::fail("a screenshot is a PNG file, and {} is not named like one",
                view_.screenshot->string());
  if (view_.frames) prepare_folder(options.outputs.overwrite);
  if (view_.screenshot) screenshot_.emplace(*view_.screenshot, inputs_);
}

Path Album::frame_path(std::int64_t number) const {
  return view_.frames.value_or("") / fmt::format("frame_{:06}.png", number);
}

void Album::prepare_folder(bool overwrite) {
  const Path folder = view_.frames.value_or("");
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) rungs::fail("cannot make the folder {}: {}", folder.string(), error.message());
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string stem = entry.path().stem();
    const auto number = rungs::parse_exactly<std::int64_t>(stem.substr(stem.find('_') + 1));
    if (!number || entry.path().filename() != frame_path(*number).filename()) continue;
    if (!overwrite)
      rungs::fail("{} holds frames from an earlier run.\nName another folder, or add -overwrite.",
                  folder.string());
    const rungs::OutputFile replaceable(entry.path(), inputs_);
    earlier_frames_.push_back(entry.path());
  }
  const rungs::OutputFile writable(frame_path(0), inputs_);
}

void Album::add_frame(Pixels pixels) {
  // All of them, or the tail of a longer run would end up in this run's film.
  for (const Path& earlier : std::exchange(earlier_frames_, {})) fs::remove(earlier);

  const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
  for (; saving_.size() >= threads; saving_.pop_front()) saving_.front().get();
  saving_.push_back(std::async(std::launch::async,
                               [this, path = frame_path(frames_++), pixels = std::move(pixels)] {
                                 rungs::OutputFile file(path, inputs_);
                                 save(file, pixels);
                               }));
}

void Album::finish_frames() {
  for (; !saving_.empty(); saving_.pop_front()) saving_.front().get();
}

void Album::save_screenshot(const Pixels& pixels) {
  if (screenshot_) save(*screenshot_, pixels);
}

void Album::save(rungs::OutputFile& file, const Pixels& pixels) const {
  rungs::write_png(file, pixels.data(), view_.width, view_.height, 3);
  file.commit();
}

}  // namespace nbody
