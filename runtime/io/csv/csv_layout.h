#pragma once

#include <string>
#include <vector>

#include "runtime/io/column_map.h"
#include "runtime/io/csv/csv_chunk.h"
#include "runtime/io/csv/csv_reader.h"
#include "runtime/io/text_file.h"

namespace bwchain {

/// The header must start within this many lines and bytes, and have no more columns.
constexpr std::size_t max_title_lines = 1000;
constexpr std::size_t max_title_size = std::size_t{1} << 20;
constexpr std::size_t max_csv_columns = 100'000;

/// What the first lines of a file settle for the rest.
struct CsvLayout {
  enum class Role {
    data,
    empty,
    decoration,  ///< A rule, or a repeated header or title.
  };

  CsvDialect dialect;
  ColumnMap columns;
  std::uint32_t cell_count = 0;

  std::uint64_t data_start = 0;
  std::uint64_t first_data_line = 1;
  std::size_t skipped_lines = 0;

  std::string header_line;
  std::vector<std::string> header;

  /// As SAP exports a list: each row starts with a tab or bar, and may leave out empty cells at its end.
  bool is_list = false;
  std::vector<std::string> title_words;  ///< Each title without its digits and blanks, which differ from page to page.

  Role role_of(const CsvRow& row, CsvChunk& chunk) const {
    const std::string_view line = row.line();
    // Blanks and quotes have the lowest codes, and an empty row has nothing else but separators.
    const auto shows_content = [&](char c) { return static_cast<unsigned char>(c) > '"' && c != dialect.separator; };
    if (!is_list && line != header_line && std::ranges::any_of(line, shows_content)) [[likely]] {
      return Role::data;
    }
    return role_of_unusual(row, chunk);
  }

  bool has_right_shape(const CsvRow& row) const {
    if (is_list) return row.cell_count <= cell_count && row.line().starts_with(dialect.separator);
    return row.cell_count == cell_count;
  }

 private:
  Role role_of_unusual(const CsvRow& row, CsvChunk& chunk) const;
};

/// Throws a `ProcessError` if no line holds the fields.
CsvLayout find_layout(const TextFile& text, const FileOptions& options, const Schema& schema);

/// With no fields to look for: the first row of what has the shape of a table.
std::vector<std::string> find_header(const TextFile& text, const FileOptions& options);

}  // namespace bwchain
