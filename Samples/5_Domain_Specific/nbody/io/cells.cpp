#include "nbody/io/cells.hpp"

#include <algorithm>
#include <rungs/numbers.hpp>

namespace nbody {
namespace {

// Text that starts so would be taken for a formula, or its row for a comment.
constexpr std::string_view GuardedStarts = "=+-@#";

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\x1a'; }

// The place after the quote that closes the one at `open`.
std::size_t after_quotes(std::string_view line, std::size_t open) {
  std::size_t at = open;
  while (at < line.size() && line[at] == '"')
    at = std::min(line.find('"', at + 1), line.size() - 1) + 1;
  return at;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view NoBreakSpace = "\u00a0";
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    if (text.starts_with(NoBreakSpace)) text.remove_prefix(NoBreakSpace.size());
    if (text.ends_with(NoBreakSpace)) text.remove_suffix(NoBreakSpace.size());
  }
  return text;
}

void split_cells(std::string_view line, char separator, Cells& cells) {
  const auto separates = [separator](char c) {
    return separator == AnySpace ? is_space(c) : c == separator;
  };
  cells.clear();
  for (std::size_t at = 0; at < line.size(); ++at) {
    while (at < line.size() && is_space(line[at]) && (separator != '\t' || line[at] != '\t')) ++at;
    const std::size_t begin = at;
    at = after_quotes(line, at);
    while (at < line.size() && !separates(line[at]) && line[at] != '#') ++at;
    std::string_view cell = trim(line.substr(begin, at - begin));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trim(cell.substr(1, cell.size() - 2));
    cells.push_back(cell);
    if (at < line.size() && line[at] == '#') break;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::optional<double> number_in(std::string_view cell) {
  if (const auto plain = rungs::parse_exactly<double>(cell)) return plain;
  constexpr std::string_view Minus = "\u2212";
  constexpr std::size_t Longest = 400;  // The largest double has 309 digits.
  if (cell.size() > Longest) return std::nullopt;
  std::string text(cell);
  for (std::size_t at = 0; (at = text.find(Minus)) != std::string::npos;)
    text.erase(at, Minus.size() - 1)[at] = '-';
  for (char& c : text) c = c == ',' ? '.' : c == 'D' || c == 'd' ? 'e' : c;
  return rungs::parse_exactly<double>(text);
}

std::string to_cell(std::string_view text) {
  if (rungs::parse_exactly<double>(text)) return std::string(text);
  std::string cell =
      text.find_first_of(GuardedStarts) == 0 || text.starts_with('\'') ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string from_cell(std::string_view cell) {
  if (cell.starts_with('\'') &&
      (cell.find_first_of(GuardedStarts, 1) == 1 || cell.starts_with("''")))
    cell.remove_prefix(1);
  std::string text;
  for (std::size_t at = 0; at < cell.size(); at += cell.substr(at).starts_with("\"\"") ? 2 : 1)
    text += cell[at];
  return text;
}

}  // namespace nbody
