#include "runtime/io/literal_cells.h"

#include "compiler/program/values.h"
#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/table_line.h"

namespace bwchain {

std::string literal_text(std::string_view text) {
  std::string visible;
  append_visibly(visible, text);
  if (!visible.contains('|') && !visible.contains('"') && without_blanks(visible) == visible) return visible;
  std::string quoted = "\"";
  for (const char c : visible) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string literal_cell(const Field& field, const Row& row) {
  const Datum value = read_field(field, row);
  return field.type.is_text() ? literal_text(value.text()) : printed(value, field.type);
}

std::vector<std::string> aligned_lines(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const std::vector<std::string>& cells : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], character_count(cells[column]));
  }
  std::vector<std::string> lines;
  for (const std::vector<std::string>& cells : rows)
    append_table_line(lines.emplace_back(), widths, [&](std::size_t column) { return cells[column]; });
  return lines;
}

}  // namespace bwchain
