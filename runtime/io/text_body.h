#pragma once

#include "compiler/program/objects.h"
#include "runtime/io/file.h"
#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"

namespace bwchain {

/// CSV, JSON or XML that has not come from a path, so that no name tells anything about it.
struct TextBody {
  File file;
  Endpoint::Format format = Endpoint::Format::csv;
  bool is_json_lines = false;
  /// Its `encoding` goes before the one that XML declares.
  FileOptions options;
  std::uint64_t most_unpacked = 0;
};

ReadSummary read_text_body(TextBody body, const Reading& reading);

}  // namespace bwchain
