#pragma once

#include "compiler/program/objects.h"
#include "runtime/io/file.h"
#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/table/readable_table.h"

/// The way to the reader and the writer of each file format.
namespace bwchain {

ReadSummary read_file(Endpoint::Format format, const std::filesystem::path& file, const FileOptions& options,
                      const Reading& reading);

/// All columns in the file's order, by the names under which `read_file` finds them. A name may be empty or repeated,
/// and all are empty with `header: false`.
std::vector<Column> columns_of(Endpoint::Format format, const std::filesystem::path& file, const FileOptions& options,
                               const Workers& workers);

/// Writes the fields that are not hidden.
void write_file(Endpoint::Format format, const Schema& schema, const ReadableTable& table, const FileOptions& options,
                const Workers& workers, PendingFile& out);

}  // namespace bwchain
