#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/table/local_table.h"

namespace bwchain {

/// Which rows of a table stand for which of those that were expected. It points to what it is given.
class RowComparison {
 public:
  /// Rows that agree in the columns of `key` are versions of one row. With no key, rows that look alike are.
  RowComparison(const Schema& columns, std::span<const Row> expected, std::span<const Row> actual,
                std::span<const std::uint32_t> key, bool is_ordered);

  bool holds() const { return same_count_ == expected.size() && surplus_.empty() && !misplaced_; }

  /// The actual row that stands for an expected one, be it the same or not.
  std::optional<std::size_t> partner(std::size_t expected_row) const { return partners_[expected_row]; }
  /// The actual rows that stand for none, in their order.
  const std::vector<std::size_t>& surplus() const { return surplus_; }
  /// Of an expected row that has a partner.
  bool differs(std::size_t expected_row, std::size_t column) const;

  /// The expected rows that have none.
  std::vector<std::size_t> missing() const;
  /// The first place where the order is wrong, if nothing else is.
  std::optional<std::size_t> misplaced() const { return misplaced_; }

  const Schema& columns;
  const std::span<const Row> expected;
  const std::span<const Row> actual;
  const bool is_ordered;

 private:
  std::size_t pair_by(std::span<const std::uint32_t> fields);
  void pair_by_leading_columns();
  void pair_by_likeness();

  std::vector<std::optional<std::size_t>> partners_;
  std::vector<std::size_t> surplus_;
  std::size_t same_count_ = 0;
  std::optional<std::size_t> misplaced_;
};

/// Fills `rows` with the fields of `table` that have the names of `columns`, and sorts them unless `keeps_order`.
void take_columns(const Schema& columns, const Schema& schema, const ReadableTable& table, bool keeps_order,
                  const Workers& workers, LocalTable& rows);

/// Where the key fields of `schema` are among `columns`. Empty if one of them is not.
std::vector<std::uint32_t> key_among(const Schema& columns, const Schema& schema);

}  // namespace bwchain
