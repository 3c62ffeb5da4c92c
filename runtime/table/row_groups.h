#pragma once

#include <span>

#include "compiler/program/ir.h"
#include "runtime/table/key_index.h"

namespace bwchain {

/// Finds rows by the fields of an access. It holds their positions, not the rows; any thread may read it.
class RowGroups {
 public:
  RowGroups(const Access& access, const Schema& schema, std::span<const Row> rows);

  /// Appends it to `saved`, as numbers from which the second constructor makes it again.
  void save(std::vector<std::uint64_t>& saved) const;
  RowGroups(const Access& access, std::span<const std::uint64_t> saved);

  /// In the table's order, or for an access by date in that of the dates.
  std::span<const std::uint32_t> positions(std::string_view key) const;

  /// The last row with the key or, for an access by date, the newest that is not after `date`.
  std::optional<std::uint32_t> last(std::string_view key, std::uint64_t hash, std::int32_t date) const;

  /// Two steps that bring a key's group into the cache; the second should come a while after the first.
  void prefetch_slot(std::uint64_t hash) const { index_.prefetch(hash); }
  void prefetch_group(std::uint64_t hash) const {
    if (const auto start = index_.find(hash, [](std::uint32_t) { return true; })) __builtin_prefetch(&words_[*start]);
  }

 private:
  /// Where a group starts in `words_`: its row count, its key's size, the key, any dates, then the positions.
  const std::uint32_t* group(std::string_view key, std::uint64_t hash) const;

  bool is_dated_;
  KeyIndex index_;
  std::vector<std::uint32_t> words_;
};

}  // namespace bwchain
