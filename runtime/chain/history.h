#pragma once

#include "runtime/chain/journal.h"

namespace bwchain {

/// `CHAIN.runs`, `.steps` or `.log`, the oldest first.
std::shared_ptr<const ReadableTable> open_history(const Table& table, const Journal& journal);

}  // namespace bwchain
