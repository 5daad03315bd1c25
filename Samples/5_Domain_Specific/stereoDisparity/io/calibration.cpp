#include "stereoDisparity/io/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <rungs/command_line.hpp>
#include <sstream>

#include "stereoDisparity/io/decode_file.hpp"

namespace rungs::stereo {
namespace {

// The lines of the form key=value. Others are ignored, as is what follows a #.
class Entries {
 public:
  explicit Entries(std::string_view bytes) {
    if (bytes.size() > 1 << 20) fail("it is too large for a calibration");
    if (bytes.contains('\0')) fail("it is not plain text.\nSave it as UTF-8.");
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    std::string text = lowercase(std::string(bytes));
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      line = line.substr(0, line.find('#'));
      const std::size_t equals = line.find('=');
      std::string key;
      if (equals != line.npos && std::istringstream(line.substr(0, equals)) >> key)
        values_.emplace(key, line.substr(equals + 1));
    }
  }

  bool has(const std::string& key) const { return values_.contains(key); }

  std::vector<double> numbers(const std::string& key, std::size_t count) const {
    if (!has(key)) fail("it has no line that starts with {}=", key);
    if (values_.count(key) > 1) fail("it gives {} more than once", key);
    const std::string& value = values_.find(key)->second;
    std::string spaced = value;
    const auto punctuation = [](char c) { return c == '[' || c == ']' || c == ';' || c == ','; };
    std::ranges::replace_if(spaced, punctuation, ' ');
    std::istringstream words(spaced);
    std::vector<double> numbers(count);
    for (double& number : numbers) words >> number;
    if (std::string rest; !words || words >> rest)
      fail("{}={} should be {}, with a point for decimals", key, value,
           count == 1 ? "one number" : "[f 0 cx; 0 f cy; 0 0 1]");
    return numbers;
  }

  double number(const std::string& key) const { return numbers(key, 1)[0]; }

  int side(const std::string& key) const {
    if (!has(key)) return 0;
    if (number(key) < 1 || number(key) > 1e6) fail("its {} is {}", key, number(key));
    return static_cast<int>(number(key));
  }

 private:
  std::multimap<std::string, std::string> values_;
};

}  // namespace

Calibration read_calibration(const Path& path) {
  return decode_file(path, [](std::string_view bytes) {
    const Entries entries(bytes);
    const std::vector<double> left = entries.numbers("cam0", 9);
    Calibration calibration{.focal = left[0],
                            .baseline = entries.number("baseline"),
                            .principal_point = std::array{left[2], left[5]},
                            .width = entries.side("width"),
                            .height = entries.side("height")};
    if (entries.has("doffs"))
      calibration.offset = entries.number("doffs");
    else if (entries.has("cam1"))
      calibration.offset = entries.numbers("cam1", 9)[2] - left[2];
    if (calibration.focal <= 0 || calibration.baseline <= 0)
      fail("its focal length and baseline must be above 0");
    return calibration;
  });
}

Calibration resized(Calibration calibration, int width, int height) {
  if (calibration.width == 0) return calibration;
  const double scale = static_cast<double>(width) / calibration.width;
  if (calibration.height != 0 && std::abs(calibration.height * scale - height) > 1.5)
    fail("the calibration is for images of {}x{}, and these are {}x{}", calibration.width,
         calibration.height, width, height);
  calibration.focal *= scale;
  calibration.offset *= scale;
  if (calibration.principal_point)
    for (double& place : *calibration.principal_point) place = (place + 0.5) * scale - 0.5;
  calibration.width = width;
  calibration.height = height;
  return calibration;
}

Map depth_of(const Map& disparities, const Calibration& calibration) {
  Map depths = disparities;
  for (float& value : depths.values) {
    const double parallax = value + calibration.offset;
    value = std::isfinite(value) && parallax > 0
                ? calibration.focal * calibration.baseline / parallax
                : std::numeric_limits<double>::infinity();
  }
  return depths;
}

}  // namespace rungs::stereo
