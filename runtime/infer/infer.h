#pragma once

#include <filesystem>
#include <optional>

#include "compiler/program/objects.h"
#include "runtime/io/file_options.h"
#include "runtime/table/parallel.h"

namespace bwchain {

struct InferOptions {
  Endpoint::Format format = Endpoint::Format::csv;
  FileOptions file;
  /// Whether a list of SAP's fields is data like any other.
  bool as_data = false;
};

/// By its extension. Any that is not known is CSV, which SAP also saves as .txt and .xls.
Endpoint::Format format_by_name(const std::filesystem::path& file);

/// The script text of a DataSource that loads the file, or of what a list of SAP's fields describes.
/// Throws a `ProcessError` if the file cannot be read.
std::string infer(const std::filesystem::path& file, const InferOptions& options, const Workers& workers);

}  // namespace bwchain
