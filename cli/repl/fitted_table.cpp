#include "cli/repl/fitted_table.h"

#include <fmt/ranges.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <ranges>

#include "compiler/source/characters.h"
#include "compiler/source/excerpt.h"
#include "runtime/io/literal_cells.h"
#include "runtime/io/row_text.h"
#include "runtime/process/reporter.h"

namespace bwchain::cli {
namespace {

/// "| " and " "
constexpr std::size_t cell_margin = 3;

struct Column {
  std::vector<std::string> cells;  ///< The first is its heading.
  bool is_number = false;
  std::size_t width = 0;
  std::size_t least_width = 0;  ///< Only text is cut.
};

std::string cut_to(std::string_view text, std::size_t width) {
  if (width_on_screen(text) <= width) return std::string(text);
  std::size_t size = 0;
  for (std::size_t used = 1;;) {
    const Character next = first_character(text.substr(size));
    used += next.width();
    if (used > width) break;
    size += next.size;
  }
  return fmt::format("{}…", text.substr(0, size));
}

std::vector<Column> first_rows(const Schema& schema, const ReadableTable& table, std::size_t most_rows) {
  constexpr std::size_t narrowest_text = 16;
  std::vector<Row> rows;
  Arena scratch;
  for (std::size_t piece = 0; piece < table.piece_count() && rows.size() < most_rows; ++piece)
    table.read(piece, rows, scratch);
  std::vector<Column> columns;
  for (const Field* field : visible_fields(schema)) {
    Column& column = columns.emplace_back(std::vector{printable(field->name)}, field->type.is_number());
    for (const Row& row : rows | std::views::take(most_rows))
      column.cells.push_back(printable(literal_cell(*field, row)));
    column.width = std::ranges::max(column.cells | std::views::transform(width_on_screen));
    column.least_width = field->type.is_text() ? std::min(column.width, narrowest_text) : column.width;
  }
  return columns;
}

std::size_t line_width(std::span<const Column> columns, std::size_t Column::* width) {
  std::size_t sum = 1;
  for (const Column& column : columns) sum += column.*width + cell_margin;
  return sum;
}

/// Narrows the widest texts, and returns how many columns fit.
std::size_t fit(std::span<Column> columns, std::size_t width) {
  std::size_t count = 1;
  while (count < columns.size() && line_width(columns.first(count + 1), &Column::least_width) <= width) ++count;
  columns = columns.first(count);
  for (Column& column : columns) column.width = std::max(std::min(column.width, width), column.least_width);
  while (line_width(columns, &Column::width) > width) {
    Column& widest =
        *std::ranges::max_element(columns, {}, [](const Column& c) { return c.width > c.least_width ? c.width : 0; });
    if (widest.width == widest.least_width) break;
    --widest.width;
  }
  return count;
}

std::vector<Column> turned(std::span<const Column> columns) {
  constexpr std::size_t narrowest_pair = 30;
  std::vector<Column> pairs{{{"field"}}, {{"value"}}};
  for (const auto& [pair, row] : std::views::zip(pairs, std::views::iota(0U))) {
    for (const Column& column : columns) pair.cells.push_back(column.cells[row]);
    pair.width = std::ranges::max(pair.cells | std::views::transform(width_on_screen));
    pair.least_width = std::min(pair.width, narrowest_pair);
  }
  return pairs;
}

std::string line_of(std::span<const Column> columns, std::size_t row) {
  std::string line;
  for (const Column& column : columns) {
    const std::string cell = cut_to(column.cells[row], column.width);
    const std::string padding(column.width - width_on_screen(cell), ' ');
    line += fmt::format("| {} ", column.is_number ? padding + cell : cell + padding);
  }
  return line + '|';
}

}  // namespace

ScreenSize screen_size(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? ScreenSize{size.ws_col, size.ws_row}
                                                                      : ScreenSize{};
}

std::vector<std::string> fitted_table(const Schema& schema, const ReadableTable& table, std::size_t most_rows,
                                      std::size_t width) {
  std::vector<Column> columns = first_rows(schema, table, most_rows);
  const std::size_t rows = table.row_count();
  if (rows == 1 && columns.size() > 2 && line_width(columns, &Column::width) > width) columns = turned(columns);
  const std::size_t fitting = fit(columns, width);

  std::vector<std::string> lines;
  lines.reserve(columns.front().cells.size() + 1);
  for (std::size_t row = 0; row < columns.front().cells.size(); ++row)
    lines.push_back(line_of(std::span(columns).first(fitting), row));
  std::string count = counted(rows, "row");
  if (rows > most_rows) count += fmt::format(", the first {} shown", grouped(most_rows));
  if (fitting < columns.size()) {
    const auto names =
        columns | std::views::drop(fitting) | std::views::transform([](const Column& c) { return c.cells.front(); });
    count += fmt::format("; {}: {}", counted(names.size(), "more column"), fmt::join(names, ", "));
  }
  lines.push_back(cut_to(count, width));
  return lines;
}

}  // namespace bwchain::cli
