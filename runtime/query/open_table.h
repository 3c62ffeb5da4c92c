#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/keyed_table.h"
#include "runtime/table/local_table.h"

namespace bwchain {

/// A table made ready for one access. Any thread may read it.
class OpenTable {
 public:
  OpenTable(const Access& access, std::shared_ptr<const ReadableTable> rows);

  /// Its record is null for a miss.
  Row find(std::string_view key, std::int32_t date) const;

  /// Replaces rows whose records are keys, and whose numbers are dates, by what `find` gives for each.
  void find_all(std::span<Row> keys) const;

  void copy_matches(std::string_view key, LocalTable& into) const;

  const std::shared_ptr<const ReadableTable> table;

 private:
  void find_batch(std::span<Row*> keys) const;

  const KeyedReader* keyed_ = nullptr;  ///< The same table, for an access by key.
  LocalTable rows_;                     ///< All of them, for an access by fields or by date.
  std::optional<RowGroups> groups_;
};

}  // namespace bwchain
