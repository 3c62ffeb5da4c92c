#pragma once

#include "runtime/storage/state.h"

namespace bwchain {

/// The net effect of one activation on each key. It holds no rows of its own, but refers to the versions in the table.
class ChangeLog final : public ReadableTable {
 public:
  /// With a schema, the key figures of before and reverse images are negated; without, they have their true values.
  ChangeLog(const Activation& activation, const Schema* negating);

  std::size_t piece_count() const override { return changes_ ? changes_->block_count() : table_.piece_count(); }
  std::size_t rows_in(std::size_t piece) const override {
    return changes_ ? changes_->rows_in(piece) : table_.rows_in(piece);
  }
  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override;

 private:
  std::int64_t number_;
  KeyedReader table_;
  SegmentPtr changes_;
  const Schema* negating_;
};

}  // namespace bwchain
