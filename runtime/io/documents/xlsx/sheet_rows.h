#pragma once

#include "runtime/io/cell_rows.h"
#include "runtime/io/documents/xlsx/workbook.h"

namespace bwchain {

struct SheetCell {
  std::uint32_t column = 0;
  CellKind kind = CellKind::text;
  bool is_number = false;  ///< Then `text` is as it is stored, for `spell_number`.
  NumberFormat format;
  std::string text;
};

/// Is given the cells that have a value, from left to right, and says whether it wants more.
using TakeSheetRow = std::function<bool(std::span<const SheetCell> cells, std::uint32_t row)>;

/// Leaves out blank rows.
void scan_sheet(const Workbook& book, const Sheet& sheet, const TakeSheetRow& take, const Progress& progress = {});

/// "plan.xlsx, sheet `2026`"
std::string place_of(const Workbook& book, const Sheet& sheet);

}  // namespace bwchain
