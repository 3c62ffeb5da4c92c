#pragma once

#include "runtime/io/formats.h"

namespace bwchain::inference {

/// Without `.gz` or `.zst`.
std::filesystem::path unpacked_name(const std::filesystem::path& file);

/// A file that has no schema yet.
struct DataFile {
  /// Gets the cells of some rows, one row after the other. Several threads call at once, as for a `RecordSink`.
  using TakeCells = std::function<void(std::size_t task, std::span<const std::string_view> cells)>;

  DataFile(std::filesystem::path file, Endpoint::Format file_format, FileOptions file_options, const Workers& threads);

  /// What to call the object that is declared for it.
  std::string title() const { return unpacked_name(path).stem().string(); }

  void read_as_text(std::span<const std::size_t> wanted_columns, const TakeCells& take) const;

  /// Throws what a load into these fields would.
  ReadSummary try_load(std::vector<Field> fields, const FileOptions& stated) const;

  std::filesystem::path path;
  Endpoint::Format format;
  FileOptions options;
  const Workers& workers;
  std::vector<Column> columns;
  std::vector<std::string> addresses;  ///< What a field's `column` calls each column.
};

}  // namespace bwchain::inference
