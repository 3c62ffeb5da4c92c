#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/warehouse.h"
#include "runtime/table/local_table.h"

namespace bwchain {

/// A table made ready for one access. Any thread may read it.
class OpenTable {
 public:
  OpenTable(const Access& access, std::shared_ptr<const ReadableTable> rows, Transaction& transaction);

  /// Its record is null for a miss.
  Row find(std::string_view key, std::int32_t date) const;

  /// Replaces rows whose records are keys, and whose numbers are dates, by what `find` gives for each.
  void find_all(std::span<Row> keys) const;

  void copy_matches(std::string_view key, LocalTable& into) const;

  const std::shared_ptr<const ReadableTable> table;

 private:
  void index_keyed(const Access& access, Transaction& transaction);
  Row row_at(std::uint32_t position) const {
    return keyed_ ? Row{keyed_->record(ids_[position])} : rows_.all()[position];
  }
  void find_batch(std::span<Row*> keys) const;

  const KeyedReader* keyed_;  ///< The same table, if it is a keyed store's.
  /// For an access by fields or by date. Its positions are those in `ids_` for a keyed store, and else in `rows_`.
  std::optional<RowGroups> groups_;
  std::vector<std::uint64_t> ids_;
  LocalTable rows_;
};

}  // namespace bwchain
