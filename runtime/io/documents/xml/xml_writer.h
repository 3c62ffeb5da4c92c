#pragma once

#include "runtime/io/file.h"
#include "runtime/io/file_options.h"
#include "runtime/io/table_output.h"

namespace bwchain {

void write_xml(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               PendingFile& out);

}  // namespace bwchain
