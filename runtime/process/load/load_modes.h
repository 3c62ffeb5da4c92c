#pragma once

#include "runtime/process/load/extraction.h"

namespace bwchain {

/// The word after `mode:`, or nothing.
std::string_view mode_asked(const Process& statement);

/// The mode of the request, which is "delta" also for a repeat.
std::string mode_due(const Object& source, std::string_view asked, bool is_initialised);

bool is_initialised(const ObjectState& state);

/// The first of its DTPs that leads to sums, or null.
const Dtp* summing_dtp(const Object& source);

/// For a request that sends records again. Refuses it where they would be summed, unless the load is forced.
void mark_as_repair(Extraction& load);

/// Takes the last delta out of the state, so that it is due again.
std::shared_ptr<const Request> withdraw_last_delta(Extraction& load);

}  // namespace bwchain
