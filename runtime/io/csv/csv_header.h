#pragma once

#include <span>
#include <string>
#include <vector>

/// Which line of a file is its header, where no declared field tells.
namespace bwchain {

/// A row from the start of a file, split at one separator. Empty rows and rules are left out.
struct SampledRow {
  std::size_t line;
  std::vector<std::string> cells;
  bool starts_like_list;
};

struct HeaderGuess {
  std::size_t row = 0;
  /// The rows from there on that have its shape. Zero if the separator makes no table of the sample.
  std::size_t fitting_rows = 0;
};

HeaderGuess guess_header(std::span<const SampledRow> rows);

/// Whether it is a number or a date, and so hardly a name.
bool looks_like_value(std::string_view cell);

}  // namespace bwchain
