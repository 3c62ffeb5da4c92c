#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

namespace bwchain {

/// The object whose state holds a table's rows; for a DTP's tables, its target.
inline const Object& holder_of(const Table& table) { return table.dtp ? *table.dtp->target : *table.object; }

/// Any table but a view, a select or a virtual provider.
std::shared_ptr<const ReadableTable> open_stored(const Table& table, const ObjectState& state);

}  // namespace bwchain
