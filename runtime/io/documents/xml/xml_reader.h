#pragma once

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/io/text_file.h"

namespace bwchain {

ReadSummary read_xml(const std::filesystem::path& file, const FileOptions& options, const Reading& reading);
ReadSummary read_xml(TextFile text, const FileOptions& options, const Reading& reading);

std::vector<Column> xml_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers);

}  // namespace bwchain
