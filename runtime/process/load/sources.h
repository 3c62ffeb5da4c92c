#pragma once

#include "runtime/process/load/extraction.h"

/// What each kind of source does for a load.
namespace bwchain {

/// `repeated` is the request that the load replaces, or null.
void extract_files(Extraction& load, const Request* repeated);
void extract_table(Extraction& load);
void extract_warehouse(Extraction& load);

/// Tells the other warehouse how far a DataSource has committed, if it reads one.
void tell_source_warehouse(Run& run, const Object& datasource);

}  // namespace bwchain
