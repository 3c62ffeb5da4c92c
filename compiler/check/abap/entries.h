#pragma once

#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/lines.h"

namespace bwchain::abap {

/// The FOR ALL ENTRIES of a SELECT.
class Entries {
 public:
  Entries(Lowering& lowering, const Term& name, const StoredTable& table, const Term* where);

  /// Runs `body` for the rows that meet the WHERE with some entry.
  void for_each(const std::function<void(const Data& row)>& body) const;
  /// Whether `for_each` may come to a row again.
  bool may_repeat_rows() const { return !where_ || !tells_entries_apart(*where_); }

 private:
  bool tells_entries_apart(const Term& condition) const;
  /// In `body`, the table's name stands for one of its lines.
  void with_entry(const std::function<Node(std::size_t leaf)>& read, const std::function<void()>& body) const;
  std::vector<std::size_t> leaves_compared() const;
  Lines distinct_values(std::span<const std::size_t> leaves) const;

  Lowering& lowering_;
  const std::string name_;
  const Lines lines_;
  const StoredTable& table_;
  const Term* const where_;
};

/// Whether a term names that data, or a component of it.
bool mentions(const Term& term, std::string_view name);

}  // namespace bwchain::abap
