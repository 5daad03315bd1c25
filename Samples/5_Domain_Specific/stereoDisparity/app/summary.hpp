// The lines and keys that one pair and a sequence both report.
#pragma once

#include <nlohmann/json.hpp>
#include <rungs/report.hpp>

#include "stereoDisparity/app/check.hpp"
#include "stereoDisparity/app/options.hpp"

namespace rungs::stereo {

inline void report_device(Report& report, const Device& device, const Options& options) {
  report.device(device);
  report["method"] = name_of(options.settings.method);
  if (device.is_gpu()) report["startup_ms"] = device.startup_ms;
  report.line("Device      [{}]{}", device.name,
              options.classic && !device.is_gpu() ? ", which the lines below call GPU" : "");
}

inline void report_score(Report& report, const Score& score) {
  report["wrong_percent"] = score.percent_wrong();
  report.line("Wrong pixels        : {:.2f}% (holes, or off by more than {})",
              score.percent_wrong(), Score::Tolerance);
}

inline void report_products(Report& report, const ProductPaths& paths) {
  for (const Product product : Products) {
    if (paths[product].empty()) continue;
    report[ProductFlags[product]] = paths[product].string();
    report.line("Wrote {:<14}: {}", ProductFlags[product], paths[product].string());
  }
}

}  // namespace rungs::stereo
