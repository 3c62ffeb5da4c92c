#include "compiler/source/excerpt.h"

#include <algorithm>

#include "compiler/source/characters.h"

namespace bwchain {
namespace {

constexpr std::size_t longest_line = 160;
constexpr std::size_t lead_in = 40;
constexpr std::string_view ellipsis = "...";

/// The bytes that the first `count` characters take.
std::size_t size_of_first(std::size_t count, std::string_view text) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count) size += first_character(text.substr(size)).size;
  return size;
}

}  // namespace

std::string without_password(std::string_view line) {
  std::string shown(line);
  const auto hide = [&](std::size_t begin, std::size_t end) {
    const std::string_view secret = std::string_view(shown).substr(begin, end - begin);
    shown.replace(begin, secret.size(), count_characters(secret), '*');
  };
  const std::size_t host = shown.find("://", shown.find("postgres"));
  if (host == std::string::npos) return shown;
  constexpr std::string_view option = "password=";
  if (const std::size_t found = shown.find(option, host); found != std::string::npos) {
    hide(found + option.size(), shown.find('"', found));
  }
  const std::size_t colon = shown.find(':', host + 1);
  if (const std::size_t at = shown.rfind('@'); at != std::string::npos && colon < at) hide(colon + 1, at);
  return shown;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.printable()) {
      shown += text.substr(0, character.size);
    } else {
      shown += character.code == '\t' ? "    " : "\uFFFD";
    }
    text.remove_prefix(character.size);
  }
  return shown;
}

std::size_t width_on_screen(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += character.width();
    text.remove_prefix(character.size);
  }
  return width;
}

Excerpt excerpt_of(Span span) {
  const SourceFile::Position position = span.file->position(span.begin);
  const std::string line = without_password(span.file->line(position.line));
  std::string_view rest = line;
  const auto take = [&rest](std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  };

  Excerpt excerpt;
  std::size_t before = position.column - 1;
  if (count_characters(rest) > longest_line && before > lead_in) {
    take(size_of_first(before - lead_in, rest));
    before = lead_in;
    excerpt.line = ellipsis;
  }
  const std::size_t window = size_of_first(longest_line, rest);
  const bool cut = window < rest.size();
  rest = rest.substr(0, window);

  excerpt.line += printable(take(size_of_first(before, rest)));
  excerpt.indent = width_on_screen(excerpt.line);
  const std::string covered = printable(take(span.end - span.begin));
  excerpt.width = std::max<std::size_t>(width_on_screen(covered), 1);
  excerpt.line += covered + printable(rest);
  if (cut) excerpt.line += ellipsis;
  return excerpt;
}

}  // namespace bwchain
