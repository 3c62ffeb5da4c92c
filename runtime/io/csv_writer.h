#pragma once

#include "runtime/io/table_output.h"

namespace bwchain {

/// Gives `out` the fields that are not hidden as CSV in UTF-8. The options must be valid.
void write_csv(const Schema& schema, const ReadableTable& table, const CsvOptions& options, bool guard,
               const Workers& workers, const TextSink& out);

}  // namespace bwchain
