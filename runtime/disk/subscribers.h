#pragma once

#include "runtime/disk/disk_warehouse.h"

/// Other warehouses that take deltas from this one. Each is noted like a target that no script has, with a DTP for each
/// of its DataSources, so that `purge`, `compress` and `rollback` keep what it needs.
namespace bwchain {

void note_subscriber(DiskWarehouse& warehouse, const Object& source, const std::filesystem::path& subscriber,
                     const std::string& datasource, std::int64_t position, const Warehouse::Waiting& waiting);

/// The folder of the subscriber that a stored object stands for, if it does.
std::optional<std::filesystem::path> subscriber_behind(std::string_view object);

}  // namespace bwchain
