#pragma once

#include "runtime/storage/keyed_table.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Says what a key's records make of its row. Several threads call it at once.
class Fold {
 public:
  struct Step {
    const char* record;
    std::size_t input;  ///< The segment that it came from.
  };

  struct Result {
    const char* record = nullptr;  ///< The old row, a step's record, or a new one in the arena; null for no row.
    bool is_hidden = false;        ///< No one sees it, but it is the old row of the key's next fold.
  };

  virtual ~Fold() = default;

  virtual Result apply(const char* old, std::span<const Step> steps, Arena& arena) const = 0;

  /// Whether this record, as the only one of a key with no row, becomes the row as it is.
  virtual bool stands_alone(Step step) const = 0;

  /// False for an input of bare keys, which do not count as records.
  virtual bool holds_records(std::size_t /*input*/) const { return true; }

  /// Whether a change from one row to the other belongs in the change log.
  virtual bool is_visible_change(const char* /*old*/, const char* /*row*/) const { return true; }
};

struct KeyedUpdate {
  KeyedTable table;  ///< The old one with one more layer.
  /// Pairs of the old and the new row's id, either of which may be none. A block's row count is that of its ids.
  /// Null if the table had no layer: then every row is new.
  SegmentPtr changes;
  std::size_t added = 0;
  std::size_t changed = 0;
  std::size_t removed = 0;
  std::size_t repeated = 0;  ///< Records whose key an earlier one had.
};

/// Folds the records of `inputs`, in their order, into the table. The work follows their number, not the table's size.
/// With `adopt`, the inputs become part of the new layer, and records that stay as they are are not copied.
KeyedUpdate update_table(const KeyedTable& table, std::vector<SegmentPtr> inputs, const Fold& fold, bool adopt,
                         SegmentSpace& space, const Workers& workers);

/// The same rows in few layers: those of like size are merged, and so are those whose records are mostly superseded.
KeyedTable merge_layers(const KeyedTable& table, SegmentSpace& space, const Workers& workers);

}  // namespace bwchain
