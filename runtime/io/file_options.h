#pragma once

#include <filesystem>

#include "stdlib/primitives/cells.h"

namespace bwchain {

/// The arguments of `csv(...)` and its kin. An empty one is settled by the file.
struct FileOptions {
  std::string separator;
  std::string decimal;
  std::string date;
  std::string encoding;
  bool header = true;
  /// Whether text that a spreadsheet would run as a formula is written with a leading apostrophe.
  bool guard = true;
  std::string sheet;
  std::string record;
};

bool is_csv_separator(char c);

/// What valid options say about cells; the rest is unknown.
CellConventions stated_conventions(const FileOptions& options);

/// In capitals: "DD.MM.YYYY".
std::string date_pattern(const FileOptions& options);

/// The cause names the option that is wrong and what it takes.
Outcome<void> validate(const FileOptions& options);

/// Throws what `validate` finds as a `ProcessError`.
void require_valid(const FileOptions& options, const std::filesystem::path& file);

}  // namespace bwchain
