#pragma once

#include <span>

#include "compiler/program/ir.h"
#include "runtime/table/key_index.h"

namespace bwchain {

/// Answers the searches in a table by some of its fields as ABAP's own would, and by hashing once that pays.
/// Rows may be added at the end. It must be told of any other change.
class LineIndex {
 public:
  LineIndex(const Access& access, const Schema& schema) : access_(access), schema_(schema) {}

  /// As `ir::Op::search` has it. `key` is the key part of a record of the access.
  std::int64_t search(std::span<const Row> rows, ir::Search kind, std::int64_t from, std::string_view key);

  void forget();
  void notice(const Row& before, const Row& after);

 private:
  /// Line numbers, with 0 for none.
  struct Links {
    std::uint32_t next = 0;
    std::uint32_t last = 0;  ///< Is kept for the first line of a key.
  };

  void read_key(std::string_view key);
  void read_key(const Row& row);
  std::uint64_t hash() const;
  int order_of(const Row& row) const;
  std::uint32_t first_line(std::span<const Row> rows, std::uint64_t hash) const;

  void catch_up(std::span<const Row> rows);
  std::int64_t scan(std::span<const Row> rows, std::int64_t from);
  std::int64_t bisect(std::span<const Row> rows);

  const Access& access_;
  const Schema& schema_;
  std::vector<Datum> key_;
  std::string key_record_;

  KeyIndex first_lines_;
  std::vector<Links> links_;
  bool is_sorted_ = true;
  std::size_t rows_compared_ = 0;
};

}  // namespace bwchain
