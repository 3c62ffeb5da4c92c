#include "cli/testing/table_edit.h"

#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/literal_cells.h"
#include "runtime/process/reporter.h"
#include "stdlib/primitives/cells.h"

namespace bwchain::cli {
namespace {

constexpr std::size_t most_rows = 10'000;
constexpr std::string_view blanks = " \t\r";

struct Pair {
  std::optional<std::size_t> expected;
  std::size_t actual;
};

/// The actual rows in the order in which they are written. Rows that stay do not move, unless the order counts. New
/// ones go to their places in a sorted literal, and to the end of any other.
std::vector<Pair> arranged(const RowComparison& rows) {
  std::vector<Pair> kept;
  for (std::size_t row = 0; row < rows.expected.size(); ++row) {
    if (const std::optional<std::size_t> partner = rows.partner(row)) kept.push_back({row, *partner});
  }
  // Unless their order counts, the actual rows come sorted.
  const bool is_sorted = std::ranges::is_sorted(kept, {}, &Pair::actual);
  for (const std::size_t row : rows.surplus()) kept.push_back({std::nullopt, row});
  if (rows.is_ordered || is_sorted) std::ranges::sort(kept, {}, &Pair::actual);
  return kept;
}

bool reads_back(Datum value, Type type) {
  std::string shown;
  append_visibly(shown, printed(value, type));
  Arena arena;
  const Outcome<Datum> read = convert(Datum::of_text(arena.copy(shown)), string_type, type, arena);
  return read && compare(*read, value, type) == 0;
}

/// A row as it is written, and what is written around it.
struct WrittenRow {
  std::vector<std::string> lines_above;  ///< Comments and empty lines.
  std::vector<std::string> cells;
  std::string comment;  ///< Behind it, with the blanks between.
};

class LiteralText {
 public:
  explicit LiteralText(const ast::Statement& expect)
      : text_(expect.span.file->text()), span_(expect.table->span), outer_indent_(indent_at(expect.span.begin)) {
    const std::size_t next_line_end = text_.find('\n', span_.begin);
    const std::size_t sample = next_line_end == std::string_view::npos ? text_.rfind('\n') : next_line_end;
    if (sample != std::string_view::npos && sample > 0 && text_[sample - 1] == '\r') line_end_ = "\r\n";
    const std::size_t before = text_.find_last_not_of(blanks, span_.begin - 1);
    opens_inline_ = text_[before] != '\n';
    indent_ = opens_inline_ ? outer_indent_ + "  " : indent_at(span_.begin);

    end_ = span_.begin;
    read_row(expect.table->columns);
    for (const std::vector<ast::TableLiteral::Cell>& cells : expect.table->rows) read_row(cells);
    closes_inline_ = text_[text_.find_first_not_of(blanks, end_)] == '}';
    span_.end = static_cast<std::uint32_t>(closes_inline_ ? text_.find('}', end_) : end_);
    if (opens_inline_) span_.begin = static_cast<std::uint32_t>(before + 1);
  }

  Replacement edited(const TableEdit& edit) {
    const std::vector<std::string> last_lines = rescue_comments(edit);
    std::vector<WrittenRow> rows{rows_.front()};
    for (const EditedRow& change : edit) {
      WrittenRow& row = rows.emplace_back(change.old_row ? rows_[*change.old_row + 1] : WrittenRow());
      row.cells.resize(change.cells.size());
      for (auto [cell, value] : std::views::zip(row.cells, change.cells)) cell = value.value_or(cell);
    }
    const std::vector<std::string> lines =
        aligned_lines(rows | std::views::transform(&WrittenRow::cells) | std::ranges::to<std::vector>());

    std::string text = opens_inline_ ? line_end_ + indent_ : "";
    for (const auto& [row, line] : std::views::zip(rows, lines)) {
      for (const std::string& above : row.lines_above) text += line_end_ + above;
      text += (&row == &rows.front() ? "" : line_end_ + indent_) + line + row.comment;
    }
    for (const std::string& line : last_lines) text += line_end_ + line;
    return {span_, closes_inline_ ? text + line_end_ + outer_indent_ : text};
  }

 private:
  std::string indent_at(std::size_t offset) const {
    const std::string_view line = span_.file->line(span_.file->position(static_cast<std::uint32_t>(offset)).line);
    return std::string(line.substr(0, line.find_first_not_of(blanks)));
  }

  static std::string_view without_return(std::string_view line) {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
  }

  void read_row(const auto& cells) {
    WrittenRow& row = rows_.emplace_back();
    for (const auto& cell : cells) row.cells.emplace_back(cell.span.text());
    const std::string_view gap = text_.substr(end_, cells.front().span.begin - end_);
    for (const auto line : std::views::split(gap, '\n') | std::views::drop(1))
      row.lines_above.emplace_back(without_return(std::string_view(line)));
    if (!row.lines_above.empty()) row.lines_above.pop_back();

    end_ = text_.find('|', cells.back().span.end) + 1;
    if (text_[text_.find_first_not_of(blanks, end_)] != '#') return;
    row.comment = without_return(text_.substr(end_, text_.find('\n', end_) - end_));
    end_ += row.comment.size();
  }

  /// Hands the comments of the rows that go to the next one that stays, and gives those that are left over.
  std::vector<std::string> rescue_comments(const TableEdit& edit) {
    std::vector<bool> stays(rows_.size() - 1);
    for (const EditedRow& row : edit) {
      if (row.old_row) stays[*row.old_row] = true;
    }
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < stays.size(); ++i) {
      WrittenRow& row = rows_[i + 1];
      std::ranges::move(row.lines_above, std::back_inserter(lines));
      if (stays[i]) {
        row.lines_above = std::exchange(lines, {});
      } else if (!row.comment.empty()) {
        lines.push_back(indent_ + row.comment.substr(row.comment.find('#')));
      }
    }
    return lines;
  }

  std::string_view text_;
  Span span_;
  std::string outer_indent_;
  std::string indent_;
  std::string line_end_ = "\n";
  bool opens_inline_ = false;
  bool closes_inline_ = false;
  std::size_t end_ = 0;           ///< Of the rows that have been read.
  std::vector<WrittenRow> rows_;  ///< The header first.
};

}  // namespace

std::expected<TableEdit, std::string> edit_for(const RowComparison& rows) {
  if (rows.actual.size() > most_rows) {
    return std::unexpected(fmt::format("it would have {}, and the limit is {}; expect totals, or a part of the table",
                                       counted(rows.actual.size(), "row"), grouped(most_rows)));
  }
  TableEdit edit;
  for (const auto& [expected, actual] : arranged(rows)) {
    EditedRow& row = edit.emplace_back(expected, std::vector<std::optional<std::string>>(rows.columns.size()));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (expected && !rows.differs(*expected, column)) continue;
      const Field& field = rows.columns[column];
      const Datum value = read_field(field, rows.actual[actual]);
      if (!reads_back(value, field.type)) {
        return std::unexpected(
            fmt::format("no cell can spell {} of the column {}", shown_cell(printed(value, field.type)), field.name));
      }
      row.cells[column] = literal_cell(field, rows.actual[actual]);
    }
  }
  return edit;
}

Replacement rewritten(const ast::Statement& expect, const TableEdit& edit) { return LiteralText(expect).edited(edit); }

}  // namespace bwchain::cli
