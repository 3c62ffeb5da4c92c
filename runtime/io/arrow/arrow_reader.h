#pragma once

#include "runtime/io/arrow/owned.h"
#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"

/// From the Arrow C data interface to records. Fields find their columns by name, and other columns are ignored. Null
/// is initial, text is read like a cell of a CSV file, and any other value must fit its field exactly.
namespace bwchain {

/// Reads the stream to its end, and leaves it to the caller to release. The stream is called on this thread alone.
/// Messages call it `name`, and count its rows from 1. Numbers in text have a decimal point unless `options` say
/// otherwise. A stream that fails throws a `ProcessError` with its own last error.
ReadSummary read_arrow(ArrowArrayStream& stream, const std::string& name, const FileOptions& options,
                       const Reading& reading);

/// The columns that a field can read, each with the type that holds its values, or with none for text.
std::vector<Column> arrow_columns(const ArrowSchema& schema);

}  // namespace bwchain
