#include "stereoDisparity/app/frame_list.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <rungs/fail.hpp>
#include <set>

namespace rungs::stereo {
namespace {

// Frame 9 comes before frame 10.
struct NaturalOrder {
  bool operator()(const std::string& a, const std::string& b) const {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  }
};
using Images = std::map<std::string, Path, NaturalOrder>;

Images images_by_name(const Path& folder) {
  const std::set<std::string> extensions = {".png", ".jpg", ".jpeg", ".pbm",
                                            ".pgm", ".ppm", ".pnm",  ".pam"};
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error) fail("cannot read the folder {}: {}", folder.string(), error.message());
  Images images;
  for (const Path& path : entries) {
    const std::string name = path.stem();
    if (name.starts_with('.') || !extensions.contains(lowercase(path.extension()))) continue;
    if (!images.emplace(name, path).second)
      fail("{} and {} are both frame {}", images[name].string(), path.string(), name);
  }
  if (images.empty()) fail("{} has no PNG, JPEG or PNM files", folder.string());
  return images;
}

// By the last number in each name, as in left_007. Empty unless that tells them all apart.
Images by_number(const Images& images) {
  constexpr const char* Digits = "0123456789";
  Images numbered;
  for (const auto& [name, path] : images) {
    const std::size_t last = name.find_last_of(Digits);
    if (last == name.npos) return {};
    const std::size_t first = name.find_last_not_of(Digits, last) + 1;
    const std::size_t unpadded = std::min(name.find_first_not_of('0', first), last);
    if (!numbered.emplace(name.substr(unpadded, last + 1 - unpadded), path).second) return {};
  }
  return numbered;
}

Images by_place(const Images& images) {
  Images placed;
  for (const auto& [name, path] : images) placed.emplace(std::to_string(placed.size()), path);
  return placed;
}

bool share_a_key(const Images& left, const Images& right) {
  return std::ranges::any_of(left, [&](const auto& image) { return right.contains(image.first); });
}

// Order is the last resort, because there a dropped frame would shift all the later ones.
std::array<Images, 2> with_common_keys(const FramePaths& folders) {
  const Images left = images_by_name(folders.left);
  const Images right = images_by_name(folders.right);
  if (share_a_key(left, right)) return {left, right};
  if (share_a_key(by_number(left), by_number(right))) return {by_number(left), by_number(right)};
  if (left.size() != right.size())
    fail("{} has {} images and {} has {}, and their names do not say which belong together",
         folders.left.string(), left.size(), folders.right.string(), right.size());
  return {by_place(left), by_place(right)};
}

Path filled_in(const Path& pattern, const std::string& name) {
  if (pattern.empty()) return {};
  std::string file = pattern.filename();
  return pattern.parent_path() / file.replace(file.find(FrameMark), FrameMark.size(), name);
}

}  // namespace

std::vector<ListedFrame> list_frames(const FramePaths& folders) {
  auto [left, right] = with_common_keys(folders);
  for (const auto& [key, path] : right) left.try_emplace(key);
  std::vector<ListedFrame> frames;
  for (const auto& [key, path] : left) {
    const std::string name = (path.empty() ? right[key] : path).stem();
    FramePaths paths{path, right[key], filled_in(folders.truth, name), {}};
    for (const Product product : Products)
      paths.products[product] = filled_in(folders.products[product], name);
    frames.push_back({name, paths});
  }
  return frames;
}

}  // namespace rungs::stereo
