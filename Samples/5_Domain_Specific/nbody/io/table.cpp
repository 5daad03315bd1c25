#include "nbody/io/table.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <regex>
#include <rungs/fail.hpp>
#include <unordered_set>

#include "nbody/io/columns.hpp"

namespace nbody {
namespace {

constexpr int Absent = TableColumns::Absent;

// The separator under which a line is mostly numbers. Titles and headings have none.
std::optional<char> separator_of_row(std::string_view line) {
  std::optional<char> best;
  std::ptrdiff_t most = 0;
  Cells cells;
  for (const char separator : {';', '\t', ',', AnySpace}) {
    split_cells(line, separator, cells);
    const auto numbers =
        std::ranges::count_if(cells, [](auto cell) { return number_in(cell).has_value(); });
    const bool is_row = numbers >= 7 || (numbers >= 2 && 2 * numbers > std::ssize(cells));
    if (is_row && numbers > most) best = separator, most = numbers;
  }
  return best;
}

class TableReader {
 public:
  void read_line(std::string_view line, std::int64_t number) {
    const std::string_view text = trim(line);
    if (text.find_first_not_of(",;\"\t ") == std::string_view::npos) return;
    if (const auto mark = text.find(RecordMark); mark <= 1) {
      if (snapshot_.record || columns_.count > 0) rungs::fail("a second snapshot starts here");
      snapshot_.record = parse_record(text.substr(mark));
      announced_ = snapshot_.record->bodies;
      return;
    }
    const bool is_comment = comment_in(text).has_value();
    static const std::regex SpreadsheetError(R"("?#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE)!))");
    if (is_comment && std::regex_search(text.begin(), text.end(), SpreadsheetError,
                                        std::regex_constants::match_continuous))
      rungs::fail("it starts with a spreadsheet's error, not a number: '{:.20}'", text);
    if (columns_.count == 0) {
      const auto separator = is_comment ? std::nullopt : separator_of_row(line);
      if (!separator) return read_preamble(line);
      separator_ = *separator;
      split_cells(line, separator_, cells_);
      columns_ = find_columns(preamble_, separator_, cells_);
    }
    if (!is_comment) read_row(line, number);
  }

  Snapshot finish() {
    const auto count = std::ssize(snapshot_.bodies);
    if (count == 0) rungs::fail("it holds no bodies: no line has the numbers m x y z vx vy vz");
    if (announced_ && *announced_ != count)
      rungs::fail(
          "it announces {} bodies and holds {}.\nIf it was cut short, get it again; if you edited "
          "it, "
          "correct the number.",
          *announced_, count);
    if (comma_line_ != 0 && point_line_ != 0)
      rungs::fail(
          "line {} has a comma in a number, and line {} a point.\nUse one decimal mark, and no "
          "thousands separators.",
          comma_line_, point_line_);
    if (comma_line_ != 0 && !comma_is_decimal_)
      rungs::fail(
          "line {} has a comma that may be a decimal mark or may separate thousands.\nUse "
          "decimal points.",
          comma_line_);
    if (!columns_.named && !snapshot_.ids.empty() && !first_column_is_ids())
      rungs::fail(
          "the first of its 8 columns does not look like ids, so it may be the masses.\nName the "
          "columns in a first line, such as: m x y z vx vy vz softening");
    snapshot_.has_softening = columns_.place[Softening] != Absent;
    return std::move(snapshot_);
  }

 private:
  // Many N-body codes open a table with the number of bodies, and then the time, each on a line.
  void read_preamble(std::string_view line) {
    split_cells(line, AnySpace, cells_);
    const auto alone = cells_.size() == 1 ? number_in(cells_[0]) : std::nullopt;
    if (!alone || !std::isfinite(*alone)) {
      preamble_.push_back(line);
    } else if (!announced_ && *alone >= 1 && *alone < 1e18 && *alone == std::floor(*alone)) {
      announced_ = static_cast<std::int64_t>(*alone);
    } else {
      snapshot_.time = *alone;
    }
  }

  void read_row(std::string_view line, std::int64_t number) {
    split_cells(line, separator_, cells_);
    const auto fits = [&] { return std::ssize(cells_) == columns_.count; };
    if (!fits() && separator_ == '\t') {  // Tabs and spaces are often mixed.
      split_cells(line, AnySpace, cells_);
      if (!fits()) split_cells(line, separator_, cells_);
    }
    const int needed = 1 + *std::max_element(columns_.place.begin(), columns_.place.begin() + Id);
    if (!fits() && (separator_ == AnySpace || std::ssize(cells_) > columns_.count ||
                    std::ssize(cells_) < needed))
      rungs::fail("it has {} values, and the table has {} columns", cells_.size(), columns_.count);
    cells_.resize(columns_.count);

    const auto value = [&](Quantity quantity) {
      if (columns_.place[quantity] == Absent) return 0.0;
      const std::string_view cell = cells_[columns_.place[quantity]];
      const auto found = number_in(cell);
      if (!found) rungs::fail("{} is '{:.40}', which is not a number", name_of(quantity), cell);
      note_decimal_mark(cell, number);
      return *found;
    };
    const Body body{value(Mass),
                    {value(X), value(Y), value(Z)},
                    {value(Vx), value(Vy), value(Vz)},
                    value(Softening)};
    if (const char* fault = fault_of(body)) rungs::fail("{}", fault);
    snapshot_.bodies.push_back(body);
    if (columns_.place[Id] != Absent)
      snapshot_.ids.push_back(from_cell(cells_[columns_.place[Id]]));
  }

  void note_decimal_mark(std::string_view cell, std::int64_t line) {
    if (point_line_ == 0 && cell.contains('.')) point_line_ = line;
    if (comma_is_decimal_ || !cell.contains(',')) return;
    if (comma_line_ == 0) comma_line_ = line;
    static const std::regex Thousands("[-+]?[1-9][0-9]{0,2},[0-9]{3}");
    comma_is_decimal_ = !std::regex_match(cell.begin(), cell.end(), Thousands);
  }

  // Names, or whole numbers. A positive number that repeats is more likely a mass.
  bool first_column_is_ids() const {
    std::unordered_set<double> seen;
    return std::ranges::all_of(snapshot_.ids, [&](const std::string& id) {
      const auto number = number_in(id);
      return !number || (*number == std::floor(*number) && *number < 0x1p64 &&
                         (*number <= 0 || *number > 0x1p53 || seen.insert(*number).second));
    });
  }

  Snapshot snapshot_;
  std::vector<std::string_view> preamble_;
  std::optional<std::int64_t> announced_;
  char separator_ = AnySpace;
  TableColumns columns_;  // It has none until the first row.
  Cells cells_;
  std::int64_t point_line_ = 0;
  std::int64_t comma_line_ = 0;
  bool comma_is_decimal_ = false;
};

}  // namespace

Snapshot read_table(std::string_view text) {
  constexpr std::string_view ByteOrderMark = "\ufeff";
  constexpr std::size_t LongestLine = 1 << 20;
  while (text.starts_with(ByteOrderMark)) text.remove_prefix(ByteOrderMark.size());
  TableReader reader;
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::string_view window = text.substr(0, LongestLine);
    const auto end =
        std::ranges::find_if(window, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    const std::string_view line(window.begin(), end);
    text.remove_prefix(line.size());
    try {
      if (line.size() == LongestLine || text.starts_with('\0'))
        rungs::fail("this is not a text table");
      reader.read_line(line, number);
    } catch (const rungs::Error& error) {
      rungs::fail("line {}: {}", number, error.what());
    }
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  }
  return reader.finish();
}

void write_table(rungs::OutputFile& file, const Snapshot& snapshot) {
  const bool ids = !snapshot.ids.empty();
  if (snapshot.record) file.write(format_record(*snapshot.record));
  file.write(ids ? "id,m,x,y,z,vx,vy,vz,softening\n" : "m,x,y,z,vx,vy,vz,softening\n");
  for (std::size_t i = 0; i < snapshot.bodies.size(); ++i) {
    if (ids) file.write(to_cell(snapshot.ids[i]) + ",");
    const auto& [mass, x, v, softening] = snapshot.bodies[i];
    char row[8 * 32];
    const char* end = fmt::format_to(row, FMT_COMPILE("{},{},{},{},{},{},{},{}\n"), mass, x.x, x.y,
                                     x.z, v.x, v.y, v.z, softening);
    file.write(row, end - row);
  }
}

}  // namespace nbody
