#pragma once

#include <cstddef>
#include <vector>

#include "compiler/program/record.h"

namespace bwchain {

/// The rows of a table as they were at one moment, in a repeatable order and in pieces that threads read side by side.
class ReadableTable {
 public:
  virtual ~ReadableTable() = default;

  virtual std::size_t piece_count() const = 0;
  virtual std::size_t rows_in(std::size_t piece) const = 0;

  /// Appends a piece's rows. Their records live as long as the table does, or, if made up here, as `scratch` does.
  virtual void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const = 0;

  virtual std::size_t row_count() const {
    std::size_t count = 0;
    for (std::size_t piece = 0; piece < piece_count(); ++piece) count += rows_in(piece);
    return count;
  }

  /// Calls `visit` with each row, which is good for that call only.
  template <typename Visit>
  void for_each(Visit visit) const {
    std::vector<Row> rows;
    Arena scratch;
    for (std::size_t piece = 0; piece < piece_count(); ++piece) {
      rows.clear();
      scratch.clear();
      read(piece, rows, scratch);
      for (const Row& row : rows) visit(row);
    }
  }
};

}  // namespace bwchain
