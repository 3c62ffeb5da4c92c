#include "runtime/io/csv/csv_header.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

bool is_filled(const std::string& cell) { return !cell.empty(); }
std::size_t filled_cells(const SampledRow& row) { return std::ranges::count_if(row.cells, is_filled); }
std::size_t values_in(const SampledRow& row) { return std::ranges::count_if(row.cells, looks_like_value); }

std::size_t used_width(const SampledRow& row) {
  return row.cells.rend() - std::ranges::find_if(row.cells | std::views::reverse, is_filled);
}

/// The rows of the commonest width above one. Those of a list may each have another.
std::vector<std::size_t> table_rows(std::span<const SampledRow> rows) {
  constexpr std::size_t list_shape = 0;
  std::map<std::size_t, std::vector<std::size_t>> by_shape;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].starts_like_list) by_shape[list_shape].push_back(row);
    if (rows[row].cells.size() > 1) by_shape[rows[row].cells.size()].push_back(row);
  }
  std::vector<std::size_t> commonest;
  for (auto& [shape, alike] : by_shape) {
    if (alike.size() >= commonest.size() + rows[alike.front()].starts_like_list) commonest = std::move(alike);
  }
  return commonest;
}

/// A spreadsheet pads its titles with separators, so they have the width of the table but do not fill it.
std::size_t first_after_titles(std::span<const SampledRow> rows, std::span<const std::size_t> table) {
  constexpr std::size_t most_padded_titles = 20;
  std::size_t width = 0;
  for (const std::size_t row : table) width = std::max(width, used_width(rows[row]));
  const auto found = std::ranges::find_if(table, [&](std::size_t row) { return filled_cells(rows[row]) > 1; });
  const std::size_t first = found == table.end() ? table.front() : *found;
  const auto follows_gap = [&](std::size_t row) { return rows[row].line > rows[row - 1].line + 1; };
  for (const std::size_t row : table | std::views::take(most_padded_titles)) {
    if (used_width(rows[row]) < width || 2 * filled_cells(rows[row]) < width) continue;
    const bool has_next = row + 1 < rows.size();
    if (values_in(rows[row]) == 0) {
      const bool stands_out = row <= first || follows_gap(row) || (has_next && values_in(rows[row + 1]) > 0);
      return stands_out ? row : first;
    }
    if (row != first || !has_next || !follows_gap(row + 1)) break;
  }
  return first;
}

}  // namespace

bool looks_like_value(std::string_view cell) {
  return !cell.empty() &&
         (parse_decimal(cell, DecimalMark::point) || parse_decimal(cell, DecimalMark::comma) ||
          parse_timestamp(cell, DateOrder::day_first) || parse_timestamp(cell, DateOrder::month_first));
}

HeaderGuess guess_header(std::span<const SampledRow> rows) {
  const std::vector<std::size_t> table = table_rows(rows);
  if (table.empty()) return {};
  std::size_t header = first_after_titles(rows, table);
  const std::size_t fitting = table.end() - std::ranges::find(table, header);
  const bool is_lone_line = fitting == 1 && header > 0;
  const auto is_unsplit = [](const SampledRow& row) { return row.cells.size() == 1; };
  if (is_lone_line ||
      (header > 0 && std::cmp_greater(std::ranges::count_if(rows.subspan(header), is_unsplit), fitting))) {
    return {};
  }
  // Values right below names are data, even if their shape is another.
  if (const std::size_t values = values_in(rows[header]); values > 0 && header > 0) {
    const SampledRow& above = rows[header - 1];
    if (above.line + 1 == rows[header].line && values_in(above) == 0) {
      if (is_unsplit(above) && values == filled_cells(rows[header])) return {};
      if (filled_cells(above) > 1) --header;
    }
  }
  return {header, fitting};
}

}  // namespace bwchain
