#pragma once

#include "runtime/process/load/extraction.h"

namespace bwchain {

/// Gives a load the records that its mode calls for, and moves the DataSource's subscription in `queues`, the state of
/// its extractor. `system` is the source system, or the mirror that does the work. A delta takes no batch after
/// `through`. Refuses what would lose or double postings, unless the load is forced.
void run_extractor(Extraction& load, const System& system, ObjectState& queues, std::optional<std::int64_t> through);

}  // namespace bwchain
