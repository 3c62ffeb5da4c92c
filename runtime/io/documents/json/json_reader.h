#pragma once

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/io/text_file.h"

namespace bwchain {

ReadSummary read_json(const std::filesystem::path& file, const FileOptions& options, const Reading& reading);
ReadSummary read_json(const TextFile& text, bool is_lines, const FileOptions& options, const Reading& reading);

std::vector<Column> json_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers);

}  // namespace bwchain
