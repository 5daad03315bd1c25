// Works out which column of a table holds what.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "nbody/io/cells.hpp"

namespace nbody {

enum Quantity { Mass, X, Y, Z, Vx, Vy, Vz, Softening, Id, Quantities };

struct TableColumns {
  static constexpr int Absent = -1;

  std::array<int, Quantities> place{};
  int count = 0;
  bool named = false;
};

const char* name_of(Quantity quantity);

// From the lines above the first row, comments included, or else from the number of its cells.
TableColumns find_columns(const std::vector<std::string_view>& preamble, char separator,
                          const Cells& first_row);

// What follows a comment's mark, if the line is one.
std::optional<std::string_view> comment_in(std::string_view line);

}  // namespace nbody
