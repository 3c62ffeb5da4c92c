#include "compiler/source/source_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/source/characters.h"

namespace bwchain {

SourceFile::SourceFile(std::string name, std::filesystem::path folder, std::string text)
    : name_(std::move(name)), folder_(std::move(folder)), text_(std::move(text)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  line_starts_.push_back(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(end + 1);
  }
}

SourceFile::Position SourceFile::position(std::uint32_t offset) const {
  offset = std::max(offset, start());
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  const std::uint32_t line_start = *std::prev(next_line);
  return {.line = static_cast<std::uint32_t>(next_line - line_starts_.begin()),
          .column = static_cast<std::uint32_t>(count_characters(text().substr(line_start, offset - line_start)) + 1)};
}

std::string_view SourceFile::line(std::uint32_t number) const {
  if (number == 0 || number > line_starts_.size()) return {};
  std::string_view line = text().substr(line_starts_[number - 1]);
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string Span::place() const {
  return file ? fmt::format("{}:{}", file->name(), file->position(begin).line) : std::string();
}

}  // namespace bwchain
