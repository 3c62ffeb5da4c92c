#pragma once

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"

namespace bwchain {

ReadSummary read_xlsx(const std::filesystem::path& file, const FileOptions& options, const Reading& reading);

std::vector<Column> xlsx_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers);

}  // namespace bwchain
