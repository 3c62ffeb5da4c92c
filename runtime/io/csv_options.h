#pragma once

#include "runtime/io/csv_reader.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {

bool is_csv_separator(char c);

/// What valid options say about cells; the rest is unknown.
CellConventions stated_conventions(const CsvOptions& options);

/// In capitals: "DD.MM.YYYY".
std::string date_pattern(const CsvOptions& options);

/// Throws what `validate` finds as a `ProcessError`.
void require_valid(const CsvOptions& options, const std::filesystem::path& file);

}  // namespace bwchain
