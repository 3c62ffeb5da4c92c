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

constexpr std::string_view usual_separators = ",;\t|";

/// SAP's mark of a total, with more stars for a higher level.
constexpr bool is_total_mark(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("* ") == std::string_view::npos;
}

/// What the first lines of a file settle for the rest.
struct CsvLayout {
  enum class Role {
    data,
    empty,
    decoration,  ///< A rule, a repeated header or title, or a total that a list marks.
  };

  CsvDialect dialect;
  ColumnMap columns;
  std::uint32_t cell_count = 0;
  bool separator_is_sure = false;  ///< A header or row has shown it.

  std::uint64_t data_start = 0;
  std::uint64_t first_data_line = 1;
  std::size_t skipped_lines = 0;

  std::string header_line;
  std::vector<std::string> header;

  /// As SAP exports a list: each row starts with a tab or bar, and may leave out empty cells at its end.
  bool is_list = false;
  std::vector<std::string> title_words;  ///< Each title without its digits and blanks, which differ from page to page.

  [[gnu::always_inline]] Role role_of(const CsvRow& row, CsvChunk& chunk) const {
    const std::string_view line = row.line();
    // Blanks and quotes have the lowest codes, and an empty row has nothing else but separators.
    const auto shows_content = [&](char c) { return static_cast<unsigned char>(c) > '"' && c != dialect.separator; };
    if (is_list ? is_usual_list_row(row, chunk) : !repeats_header(line) && std::ranges::any_of(line, shows_content))
        [[likely]] {
      return Role::data;
    }
    return role_of_unusual(row, chunk);
  }

  bool has_right_shape(const CsvRow& row) const {
    if (is_list) return row.cell_count <= cell_count && row.line().starts_with(dialect.separator);
    return row.cell_count == cell_count;
  }

  /// Reads from the first row on, and gives the line of the first that `is_wanted`, or zero.
  std::uint64_t find_row(CsvChunk& chunk, const Workers& workers,
                         const std::function<bool(const CsvRow&)>& is_wanted) const;

 private:
  /// Files that have been joined each bring their byte-order mark.
  [[gnu::always_inline]] bool repeats_header(std::string_view line) const {
    return line.substr(line.starts_with(utf8_mark) ? utf8_mark.size() : 0) == header_line;
  }

  [[gnu::always_inline]] bool is_usual_list_row(const CsvRow& row, const CsvChunk& chunk) const {
    if (row.has.low_code) return false;
    const std::string_view first = chunk.padded_cells(row)(1);
    return row.line().starts_with(dialect.separator) && !first.empty() && first.front() >= '0' && first != header[1];
  }

  bool is_marked_total(const CsvRow& row, CsvChunk& chunk) const;
  Role role_of_unusual(const CsvRow& row, CsvChunk& chunk) const;
};

/// Throws a `ProcessError` if no line holds the fields.
CsvLayout find_layout(const TextFile& text, const FileOptions& options, const Schema& schema);

/// With no fields to look for: the first row of what has the shape of a table.
std::vector<std::string> find_header(const TextFile& text, const FileOptions& options);

}  // namespace bwchain
