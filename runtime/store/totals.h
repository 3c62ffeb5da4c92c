#pragma once

#include "compiler/program/objects.h"

/// Sums, minima and maxima of stored fields.
namespace bwchain {

/// A sum may pass its type's range on the way; `check_total` judges the end.
void combine(const Field& field, Datum& total, Datum value);

/// Fails the process if a total does not fit its field. `record` has the row's key.
void check_total(const Object& store, const Field& field, Datum total, const char* record);

/// Combines the key figures of one record of a cube into another with the same key.
class InPlaceTotals {
 public:
  explicit InPlaceTotals(const Schema& cube);

  /// False, with nothing changed, if a result would not fit where the old value is.
  bool combine(char* total, const char* record) const;

 private:
  struct Sum {
    std::uint32_t offset;
    std::uint32_t width;
    std::int64_t largest;
  };

  std::vector<Sum> sums_;
  std::vector<const Field*> others_;
};

}  // namespace bwchain
