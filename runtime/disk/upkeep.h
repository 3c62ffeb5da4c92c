#pragma once

#include "runtime/disk/disk_warehouse.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Reads the catalog and every segment as they are at one moment, and returns a message for each damaged file.
std::vector<std::string> find_damage(DiskWarehouse& warehouse, const Workers& workers);

/// Copies the warehouse as it is at one moment into a folder that is new or empty, and returns the number of bytes.
/// The catalog comes last, so a copy that was cut short is refused when it is opened.
std::uintmax_t back_up(DiskWarehouse& warehouse, const std::filesystem::path& folder, const Workers& workers);

}  // namespace bwchain
