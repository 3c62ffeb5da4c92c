#pragma once

#include "runtime/disk/encoding.h"

namespace bwchain {

/// Writes records again for another declaration, which has all their fields with types at least as wide. Each segment
/// and layer is done once, so that what was shared stays shared.
class Rewrite {
 public:
  Rewrite(const Declaration& from, const Declaration& to, SegmentSpace& space);

  /// These leave null as it is.
  void records(SegmentPtr& segment);
  void table(KeyedTable& table);
  /// The ids of a change log, which are within `old_table`.
  void changes(SegmentPtr& changes, const KeyedTable& old_table);

 private:
  struct Moved {
    SegmentPtr old;
    SegmentPtr segment;
    /// Each record's old and new locator within its segment, in order.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> locators;
  };

  struct MovedLayer {
    LayerPtr old;
    LayerPtr layer;
    SegmentRun old_run;
    std::vector<std::pair<const Moved*, std::size_t>> segments;  ///< Each with the number of its first block.
  };

  const char* converted(const char* record);
  const Moved& moved(const SegmentPtr& segment, bool needs_locators);
  const MovedLayer& moved(const KeyedTable& table, std::size_t layer);
  static std::uint64_t new_locator(const MovedLayer& layer, std::uint64_t locator);
  std::uint64_t new_id(const KeyedTable& table, std::uint64_t id);
  SegmentPtr index_of(const MovedLayer& layer, const SegmentRun& records);

  Schema from_;
  Schema to_;
  SegmentSpace& space_;
  std::vector<const Field*> sources_;
  std::vector<Datum> values_;
  Arena arena_;
  std::map<const Segment*, Moved> segments_;
  std::map<const Layer*, MovedLayer> layers_;
};

}  // namespace bwchain
