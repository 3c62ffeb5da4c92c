#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "stdlib/primitives/text.h"

namespace bwchain {

/// Appends one line of a table literal, with no line end. `widths` has the `character_count` of each column's longest
/// cell, and `cell_at(column)` gives a cell as it is written.
template <typename Text, typename CellAt>
void append_table_line(Text& text, std::span<const std::size_t> widths, const CellAt& cell_at) {
  // One long text must not pad every other row to its length.
  constexpr std::size_t widest_padding = 200;
  static const std::string padding(widest_padding + 1, ' ');
  for (std::size_t column = 0; column < widths.size(); ++column) {
    const auto& cell = cell_at(column);
    const std::size_t width = std::min(widths[column], widest_padding);
    text.append(std::string_view("| "));
    text.append(cell);
    text.append(std::string_view(padding).substr(0, width - std::min(width, character_count(cell)) + 1));
  }
  text.push_back('|');
}

}  // namespace bwchain
