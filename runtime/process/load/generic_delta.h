#pragma once

#include "compiler/program/datum.h"
#include "runtime/process/load/extraction.h"

namespace bwchain {

/// A delta by a field that rises whenever a row changes. A row may be committed after others with higher values, so
/// each load reads again from a safety interval below the highest value, and leaves out the records that it has had.
class GenericDelta {
 public:
  /// `owner` has the delta field and the argument `safety`.
  GenericDelta(Extraction& load, const Object& owner);

  /// Rows with a lower value that is not initial have been loaded. Nothing for the first load.
  const std::optional<Datum>& lower_bound() const { return bound_; }

  /// Adds the news among records of the DataSource, which are at least those from the bound on.
  void take(const SegmentPtr& records);

 private:
  Int128 safety() const;
  Datum next_bound(const Segment& records) const;
  bool lies_within(const char* record, const std::optional<Datum>& bound) const;

  Extraction& load_;
  const Object& owner_;
  const Field& field_;
  const Request* last_;
  std::optional<Datum> bound_;
};

}  // namespace bwchain
