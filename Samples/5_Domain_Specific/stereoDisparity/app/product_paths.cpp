#include "stereoDisparity/app/product_paths.hpp"

#include <algorithm>
#include <rungs/fail.hpp>

namespace rungs::stereo {
namespace {

namespace fs = std::filesystem;

// Default names are numbered until they are free, so they never replace an earlier result.
void name_by_default(Options& options, const std::vector<Product>& products) {
  constexpr std::array<const char*, Products.size()> Stems = {"disparity", "disparity", "depth",
                                                              "cloud"};
  ProductPaths& paths = options.paths.products;
  for (int number = 1;; ++number) {
    for (const Product product : products)
      paths[product] =
          fmt::format("{}{}{}", Stems[product], number > 1 ? fmt::format("-{}", number) : "",
                      options.sequence ? "" : ProductExtensions[product]);
    const auto taken = [&](Product product) {
      const bool named_too = product >= Depth && std::ranges::count(paths, paths[product]) > 1;
      return named_too || exists(fs::symlink_status(paths[product]));
    };
    if (std::ranges::none_of(products, taken)) return;
  }
}

Path as_pattern(const Path& path, const char* flag, const char* extension) {
  if (path.filename().string().contains(FrameMark)) return path;
  const bool names_a_file = is_png(path) || lowercase(path.extension()) == extension;
  if (!is_directory(path) && (names_a_file || exists(path)))
    fail(
        "-{} names one file, and a sequence has one for each frame.\n"
        "Give a folder, or a name with {} in it, such as out/{}{}.",
        flag, FrameMark, FrameMark, extension);
  return path / std::string(FrameMark).append(extension);
}

void require_extension(const Path& path, Product product) {
  if (lowercase(path.extension()) == ProductExtensions[product]) return;
  if (product == Disparities && is_png(path)) return;
  if (fs::is_other(fs::status(path))) return;  // /dev/null, or a pipe.
  fail("-{} must end in {}{}, and is {}", ProductFlags[product], ProductExtensions[product],
       product == Disparities ? " or .png" : "", path.string());
}

// A frame's product could replace another frame's input, or be taken for a frame by the next run.
void require_apart_from_inputs(const Path& pattern, const FramePaths& paths) {
  const auto folder = [](const Path& path) { return fs::absolute(path).parent_path(); };
  std::error_code missing;
  for (const Path& input :
       {paths.left, paths.right, paths.truth.empty() ? Path() : folder(paths.truth)})
    if (fs::equivalent(folder(pattern), input, missing))
      fail("{} holds inputs of this run.\nGive the outputs another folder.", input.string());
}

}  // namespace

void settle_product_paths(Options& options, bool needs_a_result) {
  FramePaths& paths = options.paths;
  std::vector<Product> unnamed;
  if (needs_a_result) unnamed = {Disparities, Picture};
  if (options.calibration && paths.products[Depth].empty() && paths.products[Cloud].empty())
    unnamed.insert(unnamed.end(), {Depth, Cloud});
  name_by_default(options, unnamed);

  if (options.sequence && !paths.truth.empty())
    paths.truth = as_pattern(paths.truth, "truth", ".pfm");
  std::vector<Path> seen;
  for (const Product product : Products) {
    Path& path = paths.products[product];
    if (path.empty()) continue;
    if (options.sequence) {
      path = as_pattern(path, ProductFlags[product], ProductExtensions[product]);
      require_apart_from_inputs(path, paths);
    }
    require_extension(path, product);
    if (fs::is_other(fs::status(path))) continue;
    seen.push_back(fs::weakly_canonical(fs::absolute(path)));
    if (std::ranges::count(seen, seen.back()) > 1)
      fail("two outputs would both be {}.\nGive -{} another name.", path.string(),
           ProductFlags[product]);
  }
}

}  // namespace rungs::stereo
