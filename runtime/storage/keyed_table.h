#pragma once

#include <algorithm>

#include "runtime/storage/segment.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

/// Where a record is in a keyed table: its layer, its block among those of the layer, and its offset in that.
/// Without the layer, which takes the top bits, it is a locator.
struct RowId {
  static constexpr int offset_bits = 20;
  static constexpr int locator_bits = 40;
  static constexpr std::uint64_t locator_mask = (std::uint64_t{1} << locator_bits) - 1;
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  static constexpr std::uint64_t of(std::uint64_t layer, std::uint64_t block, std::uint64_t offset) {
    return layer << locator_bits | block << offset_bits | offset;
  }
  static constexpr std::size_t layer(std::uint64_t id) { return id >> locator_bits; }
  static constexpr std::size_t block(std::uint64_t id) { return (id & locator_mask) >> offset_bits; }
  static constexpr std::size_t offset(std::uint64_t id) { return id & (block_reach - 1); }
};

/// An entry of an index: a set bit, the low 22 bits of the key's hash, a flag, and a locator. Zero is an empty slot.
struct IndexSlot {
  static constexpr int tag_bits = 22;
  static constexpr int tag_shift = RowId::locator_bits + 1;
  static constexpr std::uint64_t flag = std::uint64_t{1} << RowId::locator_bits;

  static constexpr std::uint64_t tag_of_hash(std::uint64_t hash) {
    return (hash | std::uint64_t{1} << tag_bits) << tag_shift;
  }
  static constexpr std::uint64_t tag(std::uint64_t slot) { return slot >> tag_shift << tag_shift; }
  /// Where probing starts, among `size` slots.
  static constexpr std::size_t home(std::uint64_t slot, std::size_t size) {
    return ((slot << 1 >> (tag_shift + 1)) * size) >> tag_bits;
  }
  /// `count` is a power of two, up to 2^32.
  static constexpr std::size_t partition(std::uint64_t hash, std::size_t count) { return ((hash >> 32) * count) >> 32; }
};

/// Puts one partition's entries in the slots where a probe finds them.
void lay_out_index(std::span<const std::uint64_t> entries, std::vector<std::uint64_t>& slots);

/// The blocks of several segments, numbered through.
class SegmentRun {
 public:
  SegmentRun() = default;
  explicit SegmentRun(std::vector<SegmentPtr> segments);

  struct Place {
    const Segment& segment;
    std::size_t block;
    std::size_t index;  ///< Of the segment.
  };

  const std::vector<SegmentPtr>& segments() const { return segments_; }
  std::size_t block_count() const { return ends_.empty() ? 0 : ends_.back(); }
  std::size_t row_count() const;

  Place place(std::size_t block) const {
    const std::size_t index = block < ends_.front() ? 0 : std::ranges::upper_bound(ends_, block) - ends_.begin();
    return {*segments_[index], index == 0 ? block : block - ends_[index - 1], index};
  }
  const char* record(std::uint64_t locator) const {
    const Place at = place(RowId::block(locator));
    return at.segment.record(at.block, RowId::offset(locator));
  }
  void prefetch(std::uint64_t locator) const {
    const Place at = place(RowId::block(locator));
    at.segment.prefetch(at.block, RowId::offset(locator));
    at.segment.prefetch(at.block, RowId::offset(locator) + 64);
  }

 private:
  std::vector<SegmentPtr> segments_;
  std::vector<std::size_t> ends_;
};

/// What one activation, or one merge of several, has added to a keyed table.
struct Layer {
  std::vector<SegmentPtr> records;
  /// A block of slots for each partition of the hashes. A flagged entry says that the key has no row: its record is
  /// only a key, or that of a row which no one sees but the next activation.
  SegmentPtr index;
  /// One block: the sorted ids of the records, here and in lower layers, that this layer makes no longer rows.
  SegmentPtr superseded;
  std::size_t record_count = 0;
  std::size_t table_rows = 0;   ///< Of the table up to and including this layer.
  mutable std::int64_t id = 0;  ///< Given by the commit that first keeps it on disk.
};

/// One version of a table with a row for each key: its layers, oldest first. Versions share their layers.
using KeyedTable = std::vector<std::shared_ptr<const Layer>>;

inline std::size_t row_count(const KeyedTable& table) { return table.empty() ? 0 : table.back()->table_rows; }

/// Scans a keyed table and looks keys up in it. Any thread may use it.
class KeyedReader final : public ReadableTable {
 public:
  struct Found {
    const char* record = nullptr;    ///< Null if no layer knows the key.
    std::uint64_t id = RowId::none;  ///< None if the key has no row.
  };

  explicit KeyedReader(KeyedTable table);

  Found find(std::string_view key, std::uint64_t hash) const;
  /// The record of the key's row, or null.
  const char* row(std::string_view key) const;
  /// The same as `find` for each record's key, but the waits for memory overlap.
  void find_all(std::span<const char* const> records, std::span<Found> found) const;

  const char* record(std::uint64_t id) const { return runs_[RowId::layer(id)].record(id); }
  void prefetch(std::uint64_t id) const { runs_[RowId::layer(id)].prefetch(id); }

  /// The ids of all rows, in the order of a scan.
  std::vector<std::uint64_t> ids() const;
  /// The same only for the same version of the same table. Nothing unless all of it is on disk.
  std::optional<std::uint64_t> fingerprint() const;

  std::size_t first_piece_of(std::size_t layer) const { return first_pieces_[layer]; }
  std::size_t piece_count() const override { return first_pieces_.back(); }
  std::size_t rows_in(std::size_t piece) const override;
  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override;
  std::size_t row_count() const override { return bwchain::row_count(table_); }

 private:
  /// Calls `visit` with the layer's entries that have the hash's tag, until it returns true.
  template <typename Visit>
  bool probe(std::size_t layer, std::uint64_t hash, const Visit& visit) const;
  Found found_by(std::size_t layer, std::uint64_t slot) const;
  template <typename Visit>
  void for_each_row(std::size_t piece, const Visit& visit) const;
  std::uint64_t start_of(std::size_t piece) const;
  std::vector<std::uint64_t> superseded_in(std::uint64_t block_start) const;

  KeyedTable table_;
  std::vector<SegmentRun> runs_;
  std::vector<std::size_t> first_pieces_{0};
};

}  // namespace bwchain
