#include "nbody/io/columns.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <rungs/fail.hpp>
#include <span>
#include <string>

namespace nbody {
namespace {

constexpr int Absent = TableColumns::Absent;
constexpr const char* WayOut =
    "Name the columns in a first line: m, x, y, z, vx, vy, vz, and if you like id and softening.";

// The first of each is the name that messages use.
constexpr std::array<const char*, 7> Spellings[Quantities] = {
    {"m", "mass", "masses"},
    {"x", "posx", "xpos", "positionx", "xposition", "rx"},
    {"y", "posy", "ypos", "positiony", "yposition", "ry"},
    {"z", "posz", "zpos", "positionz", "zposition", "rz"},
    {"vx", "velx", "xvel", "velocityx", "xvelocity", "u"},
    {"vy", "vely", "yvel", "velocityy", "yvelocity", "v"},
    {"vz", "velz", "zvel", "velocityz", "zvelocity", "w"},
    {"softening", "eps", "epsilon", "soft", "softeninglength"},
    {"id", "name", "index", "body", "label", "particleid", "bodyid"}};

// Case, punctuation, a column's number and a unit in brackets are passed over: "2:V_x (km/s)".
std::optional<Quantity> quantity_named(std::string_view heading) {
  std::string letters;
  for (const unsigned char c : heading.substr(0, heading.find_first_of("([/")))
    if (std::isalpha(c) != 0) letters += static_cast<char>(std::tolower(c));
  for (int quantity = 0; quantity < Quantities; ++quantity)
    for (const char* spelling : Spellings[quantity])
      if (spelling != nullptr && letters == spelling) return static_cast<Quantity>(quantity);
  return std::nullopt;
}

struct Naming {
  TableColumns columns;
  std::string fault;  // Empty if every needed column is named, and none twice.
  int known = 0;
};

Naming name_columns(std::span<const std::string_view> headings) {
  Naming naming;
  naming.columns = {.count = static_cast<int>(headings.size()), .named = true};
  auto& place = naming.columns.place;
  place.fill(Absent);
  for (const auto [column, heading] : std::views::enumerate(headings)) {
    const auto quantity = quantity_named(heading);
    if (!quantity) continue;
    ++naming.known;
    if (place[*quantity] == Absent) {
      place[*quantity] = column;
    } else if (*quantity != Id) {
      naming.fault = fmt::format("two columns are named {}", name_of(*quantity));
    }
  }
  for (int quantity = Vz; quantity >= Mass; --quantity)
    if (place[quantity] == Absent)
      naming.fault = fmt::format("no column is named {}", Spellings[quantity][0]);
  return naming;
}

// A comment may say more than the names: "# columns: x y z vx vy vz m; G=1".
std::optional<TableColumns> columns_among_words(std::string_view text, int count) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return c == ',' || c == ';' || c == '#'; }, ' ');
  Cells words;
  split_cells(spaced, AnySpace, words);
  std::erase_if(words, [](std::string_view word) { return word.find_first_of("([") == 0; });
  constexpr std::size_t MostWords = 1000;
  if (words.size() > MostWords) return std::nullopt;

  std::optional<Naming> best;
  for (int first = 0; first + count <= std::ssize(words); ++first) {
    const Naming naming = name_columns(std::span(words).subspan(first, count));
    if (naming.fault.empty() && (!best || naming.known > best->known)) best = naming;
  }
  if (best) return best->columns;

  // Names that contradict the usual order must not be passed over in favour of it.
  const Naming all = name_columns(words);
  const auto& place = all.columns.place;
  if (place[X] != Absent && place[Y] == place[X] + 1 && all.known >= 4 &&
      (place[Mass] > place[X] || (place[Vx] != Absent && place[Vx] < place[X])))
    rungs::fail("the names in '{:.80}' do not fit the {} columns below.\n{}", text, count, WayOut);
  return std::nullopt;
}

}  // namespace

const char* name_of(Quantity quantity) { return Spellings[quantity][0]; }

std::optional<std::string_view> comment_in(std::string_view line) {
  for (const std::string_view mark : {"#", "\"#", "%", "!", "//"})
    if (line.starts_with(mark)) return line.substr(mark.size());
  return std::nullopt;
}

TableColumns find_columns(const std::vector<std::string_view>& preamble, char separator,
                          const Cells& first_row) {
  const int count = static_cast<int>(first_row.size());
  std::string fault;
  for (auto line = preamble.rbegin(); line != preamble.rend(); ++line) {
    const auto comment = comment_in(trim(*line));
    Cells headings;
    split_cells(comment.value_or(*line), separator, headings);
    const Naming naming = name_columns(headings);
    // Rows may leave their last cells empty, unless spaces are all that separates them.
    const bool fits = naming.columns.count == count ||
                      (naming.columns.count > count && separator != AnySpace && !comment);
    if (naming.fault.empty() && fits) return naming.columns;
    if (const auto columns = columns_among_words(comment.value_or(*line), count)) return *columns;
    if (!comment && (naming.known >= 3 || (naming.columns.count == count && separator != AnySpace)))
      fault = !naming.fault.empty()
                  ? naming.fault
                  : fmt::format("{} names stand over {} columns", naming.columns.count, count);
  }
  if (!fault.empty()) rungs::fail("{}.\n{}", fault, WayOut);

  const auto empty =
      std::ranges::find_if(first_row, [](std::string_view cell) { return !cell.empty(); }) -
      first_row.begin();
  if (count - empty != 7 && count - empty != 8)
    rungs::fail("it has {} columns, where m x y z vx vy vz are 7, and 8 with an id first.\n{}",
                count - empty, WayOut);
  TableColumns columns{.count = count};
  for (int quantity = Mass; quantity <= Vz; ++quantity)
    columns.place[quantity] = count - 7 + quantity;
  columns.place[Softening] = Absent;
  columns.place[Id] = count - empty == 8 ? count - 8 : Absent;
  return columns;
}

}  // namespace nbody
