#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/keyed_table.h"

namespace bwchain {

/// Fails the process, naming the nodes, if one lies below itself.
void refuse_loops(const Object& hierarchies, const KeyedTable& table);

}  // namespace bwchain
