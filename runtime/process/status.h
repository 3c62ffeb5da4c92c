#pragma once

#include "compiler/program/program.h"
#include "runtime/disk/disk_warehouse.h"
#include "runtime/process/reporter.h"

namespace bwchain {

/// Reports a table with a row for each store: its rows, size and newest requests, and what waits to be fetched,
/// activated or repaired. Stores that the script no longer has are listed too.
void report_status(DiskWarehouse& warehouse, const Program& program, Reporter& reporter, const Workers& workers);

/// "1.5 MiB"
std::string size_text(std::uintmax_t bytes);

}  // namespace bwchain
