#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

namespace bwchain {

/// A setup table, an extraction queue, or a DataSource's queue or pointers, from the state of the extractor.
std::shared_ptr<const ReadableTable> open_queue_table(const Table& table, const ObjectState& extractor);

}  // namespace bwchain
