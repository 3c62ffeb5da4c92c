#pragma once

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/io/text_file.h"

namespace bwchain {

/// On all workers. A row may take 16 MiB, and the header must start within the first 1,000 lines.
ReadSummary read_csv(const std::filesystem::path& file, const FileOptions& options, const Reading& reading);
/// `chunk_size` is the number of bytes that each task takes, and does not show in the records.
ReadSummary read_csv(const TextFile& text, const FileOptions& options, const Reading& reading,
                     std::uint32_t chunk_size = 512 << 10);

std::vector<Column> csv_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers);

}  // namespace bwchain
