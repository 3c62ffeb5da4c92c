#pragma once

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"

namespace bwchain {

ReadSummary read_parquet(const std::filesystem::path& path, const FileOptions& options, const Reading& reading);

/// With their declared types, and none for text. Nested columns, and others that no field can read, are left out.
std::vector<Column> parquet_columns(const std::filesystem::path& path);

}  // namespace bwchain
