#pragma once

#include "runtime/io/file.h"
#include "runtime/io/file_options.h"
#include "runtime/io/table_output.h"

namespace bwchain {

/// Gives `out` the fields that are not hidden as CSV in UTF-8. The options must be valid.
void write_csv(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               const TextSink& out);

/// The same in the options' encoding.
void write_csv(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               PendingFile& out);

}  // namespace bwchain
