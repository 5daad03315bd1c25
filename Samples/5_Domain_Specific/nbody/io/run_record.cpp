#include "nbody/io/run_record.hpp"

#include <cmath>
#include <rungs/fail.hpp>
#include <rungs/numbers.hpp>
#include <sstream>

namespace nbody {
namespace {

constexpr int Format = 1;

// Each field with its key and, for a choice, its names: the one list behind reading and writing.
template <class Record, class Visit>
void each_field(Record& record, Visit visit) {
  using rungs::Sign;
  visit("bodies", record.bodies, Sign::NotNegative);
  visit("steps", record.steps, Sign::NotNegative);
  visit("time", record.time, Sign::Any);
  visit("epoch", record.epoch, Sign::Any);
  visit("size", record.size, Sign::NotNegative);
  visit("G", record.settings.gravitational_constant, Sign::Positive);
  visit("softening", record.settings.softening, Sign::NotNegative);
  visit("dt", record.settings.dt, Sign::Positive);
  visit("damping", record.settings.damping, Sign::NotNegative);
  visit("integrator", record.settings.integrator, integrator_names());
  visit("kernel", record.settings.kernel, kernel_names());
  visit("precision", record.settings.fp64, precision_names());
  visit("refine", record.settings.refine, switch_names());
  visit("tipsy", record.tipsy_hash, Sign::Any);
}

template <class Value>
std::string to_text(const Value& value, rungs::Sign /*sign*/) {
  return fmt::to_string(value);
}
std::string to_text(const std::optional<double>& value, rungs::Sign /*sign*/) {
  return value ? fmt::to_string(*value) : "";
}
template <class Choice>
std::string to_text(const std::optional<Choice>& value, const Names<Choice>& names) {
  return value ? name_of(*value, names) : "";
}

template <class Real>
void from_text(Real& value, const std::string& text, rungs::Sign sign) {
  value = rungs::parse_real(text, sign);
}
void from_text(std::int64_t& value, const std::string& text, rungs::Sign /*sign*/) {
  value = rungs::parse_whole<std::int64_t>(text, 0, std::int64_t{1} << 60);
}
void from_text(std::string& value, const std::string& text, rungs::Sign /*sign*/) { value = text; }
template <class Choice>
void from_text(std::optional<Choice>& value, const std::string& text, const Names<Choice>& names) {
  for (const auto& [name, choice] : names)
    if (name == text) value = choice;
  if (!value) rungs::fail("unknown choice");
}

}  // namespace

std::string format_record(const RunRecord& record) {
  std::string line = fmt::format("{} format={}", RecordMark, Format);
  each_field(record, [&](const char* key, const auto& value, const auto& form) {
    if (const std::string text = to_text(value, form); !text.empty())
      line += fmt::format(" {}={}", key, text);
  });
  return line + "\n";
}

RunRecord parse_record(std::string_view line) {
  RunRecord record;
  // A spreadsheet pads the line with its separator, and may quote it.
  line = line.substr(0, line.find_last_not_of(",;\"\t\r ") + 1);
  std::istringstream words{std::string(line.substr(RecordMark.size()))};
  std::string word;
  if (!(words >> word) || word != fmt::format("format={}", Format))
    rungs::fail("its settings are in a format that this version does not know: '{}'", word);
  while (words >> word) {
    bool known = false;
    try {
      each_field(record, [&](const std::string& key, auto& value, const auto& form) {
        if (!word.starts_with(key + "=")) return;
        from_text(value, word.substr(key.size() + 1), form);
        known = true;
      });
      if (!known) rungs::fail("unknown key");
    } catch (const rungs::Error& error) {
      rungs::fail("bad setting '{}': {}", word, error.what());
    }
  }
  return record;
}

}  // namespace nbody
