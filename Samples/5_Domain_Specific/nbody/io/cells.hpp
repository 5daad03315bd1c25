// The cells of a text table's line, as spreadsheets, scripts and people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nbody {

using Cells = std::vector<std::string_view>;

constexpr char AnySpace = ' ';  // As a separator: any run of spaces and tabs.

std::string_view trim(std::string_view text);

// Trimmed, without their quotes, and without a # comment or empty cells at the end.
void split_cells(std::string_view line, char separator, Cells& cells);

// Also with a decimal comma, Fortran's D exponent or a typographic minus. It may be NaN or
// infinite.
std::optional<double> number_in(std::string_view cell);

// Text as a CSV cell that no spreadsheet takes for a formula, and back.
std::string to_cell(std::string_view text);
std::string from_cell(std::string_view cell);

}  // namespace nbody
