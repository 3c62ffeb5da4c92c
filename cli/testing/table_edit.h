#pragma once

#include <expected>

#include "compiler/syntax/ast.h"
#include "runtime/process/row_comparison.h"

namespace bwchain::cli {

struct EditedRow {
  /// The row of the literal that it takes the place of, unless it is new.
  std::optional<std::size_t> old_row;
  /// Nothing for a cell that stays as it is written.
  std::vector<std::optional<std::string>> cells;

  bool operator==(const EditedRow&) const = default;
};

/// The rows that a table literal is to have.
using TableEdit = std::vector<EditedRow>;

/// What makes the expected rows the actual ones, or why no literal can hold those.
std::expected<TableEdit, std::string> edit_for(const RowComparison& rows);

struct Replacement {
  Span span;
  std::string text;
};

/// The literal of an `expect`, edited and aligned. Its comments stay, each with its row if that does.
Replacement rewritten(const ast::Statement& expect, const TableEdit& edit);

}  // namespace bwchain::cli
