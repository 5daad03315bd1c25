#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "stereoDisparity/io/calibration.hpp"
#include "stereoDisparity/matcher/job.hpp"

namespace rungs::stereo {

void write_point_cloud(OutputFile& file, const Map& depths, const ImageView& colours,
                       const Calibration& calibration) {
  file.write(
      fmt::format("ply\nformat binary_{}_endian 1.0\nelement vertex {}\n"
                  "property float x\nproperty float y\nproperty float z\n"
                  "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n",
                  std::endian::native == std::endian::little ? "little" : "big",
                  std::ranges::count_if(depths.values, [](float z) { return std::isfinite(z); })));

  const auto [centre_x, centre_y] = calibration.principal_point.value_or(
      std::array{(depths.width - 1) / 2.0, (depths.height - 1) / 2.0});
  using Position = std::array<float, 3>;
  std::vector<std::uint8_t> row(depths.width * (sizeof(Position) + 3));
  for (int y = 0; y < depths.height; ++y) {
    std::uint8_t* next = row.data();
    for (int x = 0; x < depths.width; ++x) {
      const float z = depths.values[y * depths.width + x];
      if (!std::isfinite(z)) continue;
      const double per_pixel = z / calibration.focal;
      const Position position = {static_cast<float>((x - centre_x) * per_pixel),
                                 static_cast<float>((y - centre_y) * per_pixel), z};
      std::memcpy(next, position.data(), sizeof(position));
      next += sizeof(position);
      for (int c = 0; c < 3; ++c) *next++ = pixel_at(colours, x, y)[colours.channels == 1 ? 0 : c];
    }
    file.write(row.data(), next - row.data());
  }
}

}  // namespace rungs::stereo
