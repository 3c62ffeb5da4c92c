#include "compiler/syntax/comments.h"

#include <fmt/ranges.h>

#include <ranges>

namespace bwchain::syntax {

std::string comment_above(Span first) {
  const SourceFile& file = *first.file;
  const std::string_view before = file.text().substr(0, first.begin);
  const std::size_t last = before.find_last_not_of(" \t");
  if (last == std::string_view::npos || before[last] != '\n') return {};

  std::vector<std::string_view> lines;
  for (std::uint32_t number = file.position(first.begin).line - 1; number > 0; --number) {
    std::string_view line = file.line(number);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with('#')) break;
    lines.push_back(line.substr(line.starts_with("# ") ? 2 : 1));
  }
  return fmt::to_string(fmt::join(lines | std::views::reverse, "\n"));
}

std::string comment_behind(Span last) {
  std::string_view rest = last.file->text().substr(last.end);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  if (!rest.starts_with('#')) return {};
  return std::string(rest.substr(0, rest.find_first_of("\r\n")).substr(rest.starts_with("# ") ? 2 : 1));
}

}  // namespace bwchain::syntax
