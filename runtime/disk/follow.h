#pragma once

#include "compiler/program/program.h"
#include "runtime/disk/disk_warehouse.h"

namespace bwchain {

/// The stored objects that the script declares anew. Refuses a change that would lose something.
std::vector<const Object*> changed_declarations(DiskWarehouse& warehouse, const Program& program);

/// Makes the stored objects follow their declarations, in one transaction, and tells what it has done. If any
/// change would lose something, it is refused before the first is made.
void follow_declarations(DiskWarehouse& warehouse, const Program& program, const Warehouse::Waiting& waiting,
                         const std::function<void(const std::string&)>& tell);

/// What the states in a warehouse in memory have been written under, by object.
using Outlines = std::map<std::string, Outline>;

/// The same for a warehouse in memory that outlives a script. `outlines` follow too.
void follow_declarations(Warehouse& in_memory, Outlines& outlines, const Program& program,
                         const std::function<void(const std::string&)>& tell);

}  // namespace bwchain
