#pragma once

#include "runtime/io/documents/xlsx/sheet_rows.h"

namespace bwchain {

struct SheetHeader {
  const Sheet* sheet = nullptr;
  std::uint32_t row = 0;           ///< Zero if there is none.
  std::vector<std::string> names;  ///< From column A on.
  std::size_t titles = 0;          ///< The rows above it that are not blank.
};

/// The first row that names all fields, or else the nearest, on the sheet that the options name or that has such a row.
SheetHeader find_header(const Workbook& book, const FileOptions& options, const Schema& schema);

/// The row that looks most like a header, on the named sheet or the first with a table.
SheetHeader guess_header(const Workbook& book, const FileOptions& options);

}  // namespace bwchain
