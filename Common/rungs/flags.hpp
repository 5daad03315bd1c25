// The command-line rules that all samples share.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <rungs/command_line.hpp>
#include <rungs/device.hpp>
#include <rungs/fail.hpp>
#include <rungs/numbers.hpp>
#include <string>
#include <utility>
#include <vector>

// CLI11 takes about 15 s to compile, so only flags.cpp includes it.
namespace CLI {
class App;
}

namespace rungs {

// Splits a flag's value at each `separator`, and removes the spaces around the items.
std::vector<std::string> split_list(const std::string& text, char separator);

// Declare flags, then call parse(). `names` is "name" or "name,alias". A target keeps its value
// unless the flag is given, and may be a std::optional.
class Flags {
 public:
  explicit Flags(CommandLine line);
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;
  ~Flags();

  void toggle(const std::string& names, bool& target, const std::string& help);

  // `read` takes the flag's text, and throws an Error that says what it expected.
  void value(const std::string& names, const std::string& form, const std::string& help,
             const std::function<void(const std::string&)>& read);

  template <class Target, class Integer>
  void whole(const std::string& names, Target& target, Integer least, Integer most,
             const std::string& help) {
    value(names, "N", help, [&target, least, most](const std::string& text) {
      target = parse_whole(text, least, most);
    });
  }

  template <class Target>
  void real(const std::string& names, Target& target, Sign sign, const std::string& help) {
    value(names, "X", help,
          [&target, sign](const std::string& text) { target = parse_real(text, sign); });
  }

  template <class Target>
  void path(const std::string& names, Target& target, const std::string& help) {
    value(names, "PATH", help, [&target](const std::string& text) { target = text; });
  }

  template <class Choice, class Target>
  void choice(const std::string& names, Target& target,
              const std::vector<std::pair<std::string, Choice>>& choices, const std::string& help) {
    std::string form;
    for (const auto& option : choices) form += (form.empty() ? "" : "|") + option.first;
    value(names, form, help, [&target, choices, form](std::string text) {
      std::erase(text, '"');  // Scripts pass --precision="double" with the quotes still on.
      for (const auto& [name, chosen] : choices) {
        if (lowercase(name) != lowercase(text)) continue;
        target = chosen;
        return;
      }
      fail("expected {}", form);
    });
  }

  // Takes one word that is not a flag.
  void word(const std::string& name, const std::string& help,
            const std::function<void(const std::string&)>& read);

  // Flags declared after this are listed under it in -help.
  void heading(std::string text) { heading_ = std::move(text); }

  bool given(const std::string& name) const;

  // Fills the targets, and returns the device that was asked for.
  DeviceRequest parse();

 private:
  CommandLine line_;
  std::unique_ptr<CLI::App> app_;
  std::string heading_ = "Every sample";
  DeviceRequest device_;
  bool help_ = false;
  bool version_ = false;
  bool cpu_ = false;
  bool ignored_ = false;
};

}  // namespace rungs
