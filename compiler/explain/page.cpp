#include "compiler/explain/page.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/source/characters.h"
#include "compiler/source/excerpt.h"

namespace bwchain::explaining {

std::string heading(std::string_view name, std::string_view what, Span span) {
  return fmt::format("{}: {} ({})\n", name, what, span.place());
}

std::string section(std::string_view title, const std::vector<Cells>& rows) {
  // A cell beyond this pushes only its own row to the right.
  constexpr std::size_t widest = 56;
  if (rows.empty()) return "";
  std::vector<std::size_t> widths;
  for (const Cells& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(count_characters(row[i]), widest));
  }
  std::string text = fmt::format("\n{}\n", title);
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] > 0) text += fmt::format("  {:{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string listed(const std::vector<std::string>& items) { return fmt::format("{}", fmt::join(items, ", ")); }

std::string one_line(Span span) {
  const std::string_view text = span.text();
  std::string line;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (quote) {
      line += character;
      if (character == quote) quote = 0;
      if (character == '\\' && quote == '"' && i + 1 < text.size()) line += text[++i];
    } else if (character == '#') {
      i = std::min(text.find('\n', i), text.size()) - 1;
    } else if (std::string_view(" \t\r\n").contains(character)) {
      if (!line.ends_with(' ')) line += ' ';
    } else {
      line += character;
      if (std::string_view("\"'`").contains(character)) quote = character;
    }
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return printable(without_password(line));
}

std::string shortened(std::string_view text, std::size_t most) {
  if (count_characters(text) <= most) return std::string(text);
  std::size_t size = 0;
  for (std::size_t count = 1; count < most; ++count) size += first_character(text.substr(size)).size;
  return fmt::format("{}…", text.substr(0, size));
}

}  // namespace bwchain::explaining
