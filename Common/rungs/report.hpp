#pragma once

#include <fmt/format.h>

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/device.hpp>
#include <string>
#include <utility>

namespace rungs {

// A run's output. A sample gives it both lines and keys; -json selects which of them is printed.
class Report {
 public:
  using Json = nlohmann::ordered_json;

  explicit Report(const CommandLine& line);
  ~Report();

  // The caller includes <nlohmann/json.hpp>, which takes several seconds to compile.
  Json& operator[](const char* key);

  // Disables all output, for every MPI rank but the root.
  void mute(bool muted) { muted_ = muted; }

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) const {
    print_line(fmt::format(format, std::forward<Args>(args)...));
  }

  // Prints a diagnostic message to stderr.
  void note(const std::string& text) const;

  // Reports the text of -help or -version.
  void add_text(const std::string& text);

  static Json describe(const Device& device);
  void device(const Device& device);

  // Ends the output. Returns true if there is no `error` and the output could be written.
  bool finish(const std::optional<std::string>& error);

 private:
  void print_line(const std::string& text) const;

  std::string sample_;
  bool as_json_;
  bool muted_ = false;
  std::unique_ptr<Json> json_;
};

}  // namespace rungs
