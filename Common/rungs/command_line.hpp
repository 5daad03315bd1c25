#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace rungs {

// Who was called, and with which words.
struct CommandLine {
  std::string sample;
  std::string title;
  std::string version;
  std::vector<std::string> words;
};

// Thrown by -help and -version: the run is over, and this is its whole, successful, output.
struct Answer {
  std::string text;
};

inline std::string lowercase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

// Known before the flags are parsed, so that a bad flag is reported as JSON too.
inline bool wants_json(const CommandLine& line) {
  return std::ranges::any_of(line.words, [](const std::string& word) {
    return lowercase(word) == "-json" || lowercase(word) == "--json";
  });
}

}  // namespace rungs
