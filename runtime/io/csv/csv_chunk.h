#pragma once

#include <algorithm>
#include <bit>
#include <string>

#include "runtime/io/csv/csv_index.h"
#include "runtime/io/file.h"
#include "runtime/io/formula_guard.h"
#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/bytes.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {

constexpr std::size_t max_csv_row_size = std::size_t{16} << 20;

/// A row of a chunk, good until that is indexed again.
struct CsvRow {
  const char* text;                ///< Of the chunk.
  const std::uint32_t* cell_ends;  ///< From the one before its first cell.
  std::uint32_t cell_count;
  std::uint32_t end;  ///< Before the line end, and a carriage return that belongs to it.
  CsvTraits has;

  std::uint32_t start() const { return cell_ends[0] + 1; }
  std::string_view line() const { return {text + start(), text + end}; }

  /// Gives a column's cell as it is written, and an empty one if the row is shorter.
  auto raw_cells() const {
    return
        [text = text, ends = cell_ends, count = cell_count, end = end] [[gnu::always_inline]] (std::uint32_t column) {
          if (column >= count) [[unlikely]] {
            return std::string_view(text, 0);
          }
          const std::uint32_t first = ends[column] + 1;
          return std::string_view(text + first, std::min(ends[column + 1], end) - first);
        };
  }
};

/// The rows of a file that start in one stretch of it. The buffers are used again for the next stretch.
class CsvChunk {
 public:
  CsvChunk(const File& file, CsvDialect dialect) : file_(file), dialect_(dialect) {}

  /// Takes the bytes for the rows that start from offset `begin` up to and including `begin + size`.
  void load(std::uint64_t begin, std::uint32_t size);

  /// Indexes what is loaded as if the first line break ended a row, which spares `index_from` that work if it does.
  void index_by_guess();

  /// Indexes the rows from the one at offset `start` of the file, and loads more if the last needs it.
  void index_from(std::uint64_t start);

  /// False if there is a row after those indexed that does not end, in the file or within `max_csv_row_size`.
  bool is_complete() const { return index_.is_complete; }
  std::uint64_t file_size() const { return file_.size(); }
  bool reaches_end_of_file() const { return reaches_end_; }

  /// These three are about the indexed rows.
  std::string_view text() const { return {bytes_.get() + start_, index_.end - start_}; }
  std::uint64_t end_in_file() const { return begin_ + index_.end; }
  std::uint32_t line_count() const { return index_.lines; }

  std::size_t row_count() const { return index_.rows.size(); }

  CsvRow row(std::size_t number) const {
    const CsvIndex::Row& row = index_.rows[number];
    const std::uint32_t before = number == 0 ? 0 : index_.rows[number - 1].last_cell;
    const std::uint32_t* const ends = index_.cell_ends.data();
    std::uint32_t end = ends[row.last_cell];
    if (end != ends[before] + 1 && bytes_[end - 1] == '\r') --end;
    return {bytes_.get(), ends + before, row.last_cell - before, end, row.has};
  }

  std::uint64_t offset_of(const CsvRow& row) const { return begin_ + row.start(); }

  /// Without blanks around it, quotes and formula guard; empty if the row is shorter. It has `buffer_slack` behind it.
  [[gnu::always_inline]] std::string_view cell(const CsvRow& row, std::uint32_t column) {
    const std::string_view raw = row.raw_cells()(column);
    if (!row.has.wrapped_cell || raw.empty()) return raw;
    if (is_bare_edge(raw.front()) && is_bare_edge(raw.back())) return raw;
    if (row.has.doubled_quote || !is_quoted(raw)) return unwrapped(raw);
    return without_formula_guard({raw.data() + 1, raw.size() - 2});
  }

  /// Gives what `cell` does for a row with no `low_code`, as lists have them, and needs no loop over the padding.
  auto padded_cells(const CsvRow& row) const {
    return
        [raw = row.raw_cells(), origin = bytes_.get() + start_,
         spaces = reinterpret_cast<const char*>(index_.spaces.data())] [[gnu::always_inline]] (std::uint32_t column) {
          constexpr std::size_t bits_in_one_load = 56;
          const std::string_view cell = raw(column);
          if (cell.empty() || (cell.front() != ' ' && cell.back() != ' ')) return cell;
          if (cell.size() > bits_in_one_load) [[unlikely]] {
            return without_blanks(cell);
          }
          const std::size_t at = cell.data() - origin;
          const std::uint64_t others =
              ~(bwchain::load<std::uint64_t>(spaces + at / 8) >> at % 8) & ((std::uint64_t{1} << cell.size()) - 1);
          if (others == 0) return cell.substr(0, 0);
          return std::string_view(cell.begin() + std::countr_zero(others), cell.begin() + std::bit_width(others));
        };
  }

  std::vector<std::string> cells(const CsvRow& row);

  /// What follows the indexed rows, as far as it is loaded.
  std::string_view rest() const { return {bytes_.get() + index_.end, bytes_.get() + size_}; }

 private:
  static bool is_bare_edge(char c) { return static_cast<unsigned char>(c) > formula_guard; }

  bool is_quoted(std::string_view cell) const {
    return dialect_.has_quotes && cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  }

  std::string_view unwrapped(std::string_view raw);
  void read(std::size_t count);
  void index(std::uint32_t start);

  const File& file_;
  CsvDialect dialect_;

  Buffer bytes_;
  std::size_t capacity_ = 0;
  std::uint64_t begin_ = 0;
  std::uint32_t size_ = 0;
  bool reaches_end_ = false;

  std::uint32_t start_ = 0;
  std::uint32_t stop_ = 0;
  bool is_indexed_ = false;
  CsvIndex index_;
  Arena unquoted_;
};

}  // namespace bwchain
