#pragma once

#include "runtime/io/csv/csv_layout.h"

namespace bwchain {

/// The offset of the last row if that holds the totals of the others, and else the size of the file. It takes both a
/// label such as "Total" and the right sum in each column. Throws a `ProcessError` where the row may as well be data.
std::uint64_t end_of_data(const File& file, const CsvLayout& layout, const Workers& workers);

}  // namespace bwchain
