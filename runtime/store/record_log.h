#pragma once

#include "runtime/storage/state.h"

namespace bwchain {

/// The records of some requests, in the order in which they came.
class RecordLog final : public ReadableTable {
 public:
  void add(std::int64_t request, const SegmentPtr& records);
  void add(const Request& request);

  /// Leaves out the rows that a request has deleted.
  void hide(const Request& deletion);
  /// Gives every row this mode, in place of its record's.
  void set_mode(RecordMode mode) { mode_ = mode; }

  std::size_t piece_count() const override { return pieces_.size(); }
  std::size_t rows_in(std::size_t piece) const override;
  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override;

  static std::uint64_t id_of(const Row& row) { return static_cast<std::uint64_t>(row.request) << 32 | row.number; }

 private:
  struct Piece {
    const Segment* segment;
    std::size_t block;
    Row first;
  };

  std::vector<SegmentPtr> segments_;
  std::vector<Piece> pieces_;
  std::vector<std::uint64_t> hidden_;
  std::optional<RecordMode> mode_;
};

/// Tables one after the other.
class Concatenation final : public ReadableTable {
 public:
  void add(std::shared_ptr<const ReadableTable> table);

  std::size_t piece_count() const override { return starts_.back(); }
  std::size_t rows_in(std::size_t piece) const override;
  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override;

 private:
  std::size_t table_of(std::size_t piece) const {
    return std::ranges::upper_bound(starts_, piece) - starts_.begin() - 1;
  }

  std::vector<std::shared_ptr<const ReadableTable>> tables_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace bwchain
