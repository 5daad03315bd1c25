// Text tables, one body to a row.
#pragma once

#include <rungs/output_file.hpp>
#include <string_view>

#include "nbody/io/snapshot.hpp"

namespace nbody {

Snapshot read_table(std::string_view text);

// CSV with named columns, under the record's line. Every number reads back to the same bits.
void write_table(rungs::OutputFile& file, const Snapshot& snapshot);

}  // namespace nbody
