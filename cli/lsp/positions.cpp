#include "cli/lsp/positions.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "compiler/source/characters.h"

namespace bwchain::cli::lsp {
namespace {

std::size_t code_units(const Character& character) { return character.code > 0xFFFF ? 2 : 1; }

}  // namespace

Lines::Lines(std::string_view text, std::size_t start) : text_(text), starts_{start} {
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'))) starts_.push_back(at + 1);
  }
}

Position Lines::position(std::size_t offset) const {
  offset = std::clamp(offset, starts_.front(), text_.size());
  const auto line = std::prev(std::ranges::upper_bound(starts_, offset));
  Position position{.line = static_cast<std::size_t>(line - starts_.begin())};
  for (std::size_t at = *line; at < offset && text_[at] != '\r';) {
    const Character character = first_character(text_.substr(at));
    position.character += code_units(character);
    at += character.size;
  }
  return position;
}

std::size_t Lines::offset(Position position) const {
  if (position.line >= starts_.size()) return text_.size();
  std::size_t at = starts_[position.line];
  for (std::size_t units = 0; at < text_.size() && text_[at] != '\n' && text_[at] != '\r';) {
    const Character character = first_character(text_.substr(at));
    units += code_units(character);
    if (units > position.character) break;
    at += character.size;
  }
  return at;
}

std::optional<std::filesystem::path> path_of(std::string_view uri) {
  for (const std::string_view scheme : {"file://localhost/", "file:///", "file:/"}) {
    if (!uri.starts_with(scheme)) continue;
    std::string path = "/";
    for (std::string_view rest = uri.substr(scheme.size()); !rest.empty();) {
      unsigned char byte = 0;
      const bool is_escape = rest.size() >= 3 && rest[0] == '%' &&
                             std::from_chars(&rest[1], rest.data() + 3, byte, 16).ptr == rest.data() + 3;
      path += is_escape ? static_cast<char>(byte) : rest[0];
      rest.remove_prefix(is_escape ? 3 : 1);
    }
    return std::filesystem::path(path).lexically_normal();
  }
  return std::nullopt;
}

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const unsigned char byte : path.native()) {
    const bool is_plain = std::isalnum(byte) != 0 || std::string_view("/-._~").contains(static_cast<char>(byte));
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace bwchain::cli::lsp
