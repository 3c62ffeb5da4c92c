#pragma once

#include <span>

#include "compiler/program/ir.h"
#include "runtime/table/key_index.h"

namespace bwchain {

/// Finds rows by the fields of an access. It holds their positions, not the rows; any thread may read it.
class RowGroups {
 public:
  RowGroups(const Access& access, const Schema& schema, std::span<const Row> rows);

  /// In the table's order, or for an access by date in that of the dates.
  std::span<const std::uint32_t> positions(std::string_view key) const;

  /// The newest row that is not after `date`.
  std::optional<std::uint32_t> position_at(std::string_view key, std::int32_t date) const;

 private:
  /// Where a group starts in `words_`: its row count, its key's size, the key, any dates, then the positions.
  const std::uint32_t* group(std::string_view key) const;

  bool is_dated_;
  KeyIndex index_;
  std::vector<std::uint32_t> words_;
};

}  // namespace bwchain
