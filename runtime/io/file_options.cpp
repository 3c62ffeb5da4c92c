#include "runtime/io/file_options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/io/transcoder.h"

namespace bwchain {
namespace {

constexpr std::array<std::string_view, 9> date_patterns = {
    "YYYY-MM-DD", "YYYYMMDD",   "YYYY/MM/DD", "YYYY.MM.DD", "DD.MM.YYYY",
    "DD/MM/YYYY", "DD-MM-YYYY", "MM/DD/YYYY", "MM-DD-YYYY",
};

}  // namespace

bool is_csv_separator(char c) { return std::string_view(",;\t| :~^#!$%&*/\\\x01\x1F").contains(c); }

std::string date_pattern(const FileOptions& options) {
  std::string pattern = options.date;
  for (char& c : pattern) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return pattern;
}

CellConventions stated_conventions(const FileOptions& options) {
  CellConventions stated{DecimalMark::unknown, DateOrder::unknown};
  if (!options.decimal.empty()) stated.decimal = static_cast<DecimalMark>(options.decimal.front());
  if (date_pattern(options).starts_with('D')) stated.date_order = DateOrder::day_first;
  if (date_pattern(options).starts_with('M')) stated.date_order = DateOrder::month_first;
  return stated;
}

Outcome<void> validate(const FileOptions& options) {
  if (!options.separator.empty() && (options.separator.size() > 1 || !is_csv_separator(options.separator.front()))) {
    return fault(R"(`separator:` takes one character such as ",", ";", "\t" or "|", not {})",
                 shown_cell(options.separator));
  }
  if (!options.decimal.empty() && options.decimal != "." && options.decimal != ",") {
    return fault(R"(`decimal:` takes "." or ",", not {})", shown_cell(options.decimal));
  }
  if (!options.date.empty() && !std::ranges::contains(date_patterns, date_pattern(options))) {
    return fault("`date:` takes one of {}, not {}", fmt::join(date_patterns, ", "), shown_cell(options.date));
  }
  if (!is_known_encoding(options.encoding)) {
    return fault(R"(`encoding:` takes a name such as "UTF-8", "windows-1252" or "UTF-16LE", not {})",
                 shown_cell(options.encoding));
  }
  return {};
}

void require_valid(const FileOptions& options, const std::filesystem::path& file) {
  if (const Outcome<void> valid = validate(options); !valid) throw ProcessError("{}: {}", file.string(), valid.error());
}

}  // namespace bwchain
