#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <ranges>
#include <rungs/flags.hpp>

namespace rungs {
namespace {

DeviceRequest parse_device(const std::string& text) {
  using Kind = DeviceRequest::Kind;
  if (lowercase(text) == "auto") return {Kind::GpuElseCpu};
  if (lowercase(text) == "cpu") return {Kind::Cpu};
  const auto index = parse_exactly<int>(text);
  if (!index || *index < 0) fail("expected a GPU's number, auto or cpu");
  return {Kind::NumberedGpu, *index};
}

std::string dashed(const std::string& names) {
  return "--" + CLI::detail::find_and_replace(names, ",", ",--");
}

std::string one_dash(const std::string& text) {
  return CLI::detail::find_and_replace(text, "--", "-");
}

void naming(const std::string& name, const std::string& text,
            const std::function<void(const std::string&)>& read) {
  try {
    read(text);
  } catch (const Error& error) {
    fail("bad value '{}' for {}: {}", text, name, error.what());
  }
}

}  // namespace

std::vector<std::string> split_list(const std::string& text, char separator) {
  std::vector<std::string> items;
  for (const auto item : std::views::split(text, separator))
    items.push_back(CLI::detail::trim_copy({item.begin(), item.end()}));
  return items;
}

Flags::Flags(CommandLine line)
    : line_(std::move(line)), app_(std::make_unique<CLI::App>(line_.title, line_.sample)) {
  app_->option_defaults()->ignore_case()->take_last();
  app_->set_help_flag();
  app_->allow_extras();
  app_->get_formatter()->column_width(32);
  toggle("help,h", help_, "Print this");
  toggle("version", version_, "Print the version");
  toggle("json", ignored_, "Print the result as one JSON object");
  app_->get_option("--json")->disable_flag_override();
  toggle("cpu", cpu_, "Run on the processor");
  value("device", "N|auto|cpu", "A GPU's number; auto is a GPU, else the CPU ($RUNGS_DEVICE)",
        [this](const std::string& text) { device_ = parse_device(text); });
  toggle("gpu,noprompt", ignored_, "");
  app_->get_option("--gpu")->group("");
}

Flags::~Flags() = default;

void Flags::toggle(const std::string& names, bool& target, const std::string& help) {
  app_->add_flag(dashed(names), target, help)->group(heading_);
}

void Flags::value(const std::string& names, const std::string& form, const std::string& help,
                  const std::function<void(const std::string&)>& read) {
  const std::string name = "-" + names.substr(0, names.find(','));
  const auto read_named = [name, read](const std::string& text) {
    if (text.empty() || text.starts_with("--")) fail("{} needs a value", name);
    naming(name, text, read);
  };
  app_->add_option_function<std::string>(dashed(names), read_named, help)
      ->type_name(form)
      ->group(heading_);
}

void Flags::word(const std::string& name, const std::string& help,
                 const std::function<void(const std::string&)>& read) {
  app_->add_option_function<std::string>(
      name, [name, read](const std::string& text) { naming(name, text, read); }, help);
}

bool Flags::given(const std::string& name) const { return app_->count("--" + name) > 0; }

DeviceRequest Flags::parse() {
  std::vector<std::string> words = line_.words;
  if (!words.empty() && words.front() == line_.sample) words.erase(words.begin());
  for (std::string& word : words) {
    if (word.size() > 1 && word[0] == '-' && std::isalpha(word[1] & 0xff) != 0) word.insert(0, "-");
    // CLI11 would take the next word for the missing value.
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      fail("{} needs a value", word.substr(1, word.size() - 2));
  }
  std::ranges::reverse(words);  // CLI11 reads from the back.
  try {
    app_->parse(words);
  } catch (const CLI::ParseError& error) {
    fail("{}\nRun with -help for the flags.", one_dash(error.what()));
  }
  if (help_) throw Answer{one_dash(app_->help())};
  if (version_) throw Answer{fmt::format("{} (Rungs) {}\n", line_.sample, line_.version)};
  if (const auto extras = app_->remaining(); !extras.empty())
    fail("unknown flag or word: {}\nRun with -help for the flags.", one_dash(extras.front()));

  if (cpu_) return {DeviceRequest::Kind::Cpu};
  const char* variable = std::getenv("RUNGS_DEVICE");
  if (!given("device") && variable != nullptr && *variable != 0)
    naming("RUNGS_DEVICE", variable,
           [&](const std::string& text) { device_ = parse_device(text); });
  return device_;
}

}  // namespace rungs
