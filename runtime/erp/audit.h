#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/segment.h"

namespace bwchain {

struct Audit {
  struct Finding {
    std::size_t documents = 0;
    std::string first;  ///< "vbeln 4711"
  };

  /// Neither the snapshot nor a record under way has a posting to them.
  Finding lost;
  /// Those of the lost ones that the snapshot has, in an outdated version.
  Finding outdated;
  /// The snapshot has a posting that is also under way, or has the document twice.
  Finding doubled;
};

/// Whether a snapshot and the delta records that follow it add up to the present rows. All are the extractor's.
/// It judges the data and not the steps that led to them, so it refuses no order of steps that works.
Audit audit(const Object& extractor, std::span<const SegmentPtr> snapshot, std::span<const SegmentPtr> under_way,
            const SegmentPtr& present);

}  // namespace bwchain
