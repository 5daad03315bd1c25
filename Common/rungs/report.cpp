#include <cstdio>
#include <nlohmann/json.hpp>
#include <rungs/report.hpp>

namespace rungs {

Report::Report(const CommandLine& line)
    : sample_(line.sample), as_json_(wants_json(line)), json_(std::make_unique<Json>()) {
  *json_ = {{"sample", line.sample}, {"version", line.version}, {"passed", false}};
}

Report::~Report() = default;

Report::Json& Report::operator[](const char* key) { return (*json_)[key]; }

void Report::print_line(const std::string& text) const {
  if (as_json_ || muted_) return;
  std::puts(text.c_str());
  std::fflush(stdout);  // A pipe is fully buffered, which would delay the line.
}

void Report::note(const std::string& text) const {
  if (muted_) return;
  std::string indented;
  for (const char c : text) {
    indented += c;
    if (c == '\n') indented.append(sample_.size() + 2, ' ');
  }
  std::fprintf(stderr, "%s: %s\n", sample_.c_str(), indented.c_str());
}

void Report::add_text(const std::string& text) {
  (*this)["text"] = text;
  print_line(text.substr(0, text.find_last_not_of('\n') + 1));
}

Report::Json Report::describe(const Device& device) {
  Json json = {{"name", device.name}};
  if (device.is_gpu())
    json.update({{"uuid", device.uuid}, {"index", device.index}, {"emulated", device.is_emulated}});
  return json;
}

void Report::device(const Device& device) {
  (*this)["device"] = describe(device);
  if (!device.why_no_gpu.empty()) note("running on the CPU: " + device.why_no_gpu);
}

bool Report::finish(const std::optional<std::string>& error) {
  (*this)["passed"] = !error;
  if (error) {
    (*this)["error"] = *error;
    note(*error);
  }
  if (as_json_ && !muted_)
    std::puts(json_->dump(2, ' ', false, Json::error_handler_t::replace).c_str());
  const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!written) note("cannot write to standard output");
  return written && !error;
}

}  // namespace rungs
