#pragma once

#include <string_view>

namespace bwchain {

constexpr char formula_guard = '\'';

/// Whether a text gets a leading apostrophe, lest a spreadsheet run it. One that looks guarded already gets another, so
/// that taking one off always gives the text back.
constexpr bool needs_formula_guard(std::string_view text) {
  for (const char c : text) {
    if (c != formula_guard) return c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r';
  }
  return false;
}

constexpr std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with(formula_guard) && needs_formula_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace bwchain
