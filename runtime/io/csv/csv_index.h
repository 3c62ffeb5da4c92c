#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace bwchain {

struct CsvDialect {
  char separator = ',';
  char line_end = '\n';
  bool has_quotes = true;  ///< A quote opens a cell only as its first character but for blanks; elsewhere it is text.
};

/// What a row has besides bare cells.
struct CsvTraits {
  bool wrapped_cell : 1;  ///< Some cell may start or end with a blank, a quote or an apostrophe.
  bool low_code : 1;      ///< Somewhere there is a quote, an apostrophe or another byte below that, but for spaces.
  bool doubled_quote : 1;
  bool quoted_line_break : 1;
  bool text_after_quote : 1;  ///< A closing quote is not the end of its cell.
};

/// Where the cells and rows of some CSV text end.
struct CsvIndex {
  struct Row {
    std::uint32_t last_cell;  ///< Its entry in `cell_ends`.
    CsvTraits has;
  };

  /// Offsets of separators and line ends, after a first entry that is one less than the start. Longer than is used.
  std::vector<std::uint32_t> cell_ends;
  std::vector<Row> rows;
  /// A bit for each byte from the start on, and a word to spare.
  std::vector<std::uint64_t> spaces;
  std::uint32_t end = 0;    ///< Past the last whole row.
  std::uint32_t lines = 0;  ///< Before `end`.
  bool is_complete = true;  ///< False if the text ran out in a row that was asked for.
};

/// Indexes the rows from offset `start` up to the first whose line end is at `stop` or later. `text` must have
/// `buffer_slack` behind it.
void index_csv(std::string_view text, std::uint32_t start, std::uint32_t stop, CsvDialect dialect, CsvIndex& index);

}  // namespace bwchain
