#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// The first and last day of a record of a time-dependent characteristic. An initial date leaves that end open.
struct Interval {
  std::int32_t from;
  std::int32_t to;
};

Interval interval_of(const Object& characteristic, const char* record);

/// The key of such a record without its date.
void append_undated_key(std::string& key, const Object& characteristic, const char* record);

/// Works the requests' records into the intervals that their keys have. The result is every row of those keys, after a
/// `D` record for each that they had. A key's rows cover 1000-01-01 to 9999-12-31 without a gap.
SegmentPtr splice_intervals(const Object& characteristic, const KeyedTable& active,
                            std::span<const Request* const> requests, SegmentSpace& space, const Workers& workers);

}  // namespace bwchain
