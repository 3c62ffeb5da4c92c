#include "runtime/io/documents/xml/xml_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "stdlib/primitives/unicode.h"

namespace bwchain {
namespace {

constexpr std::size_t escape_size = 7;

bool is_xml_character(char32_t code) {
  return code < ' ' ? code == '\t' || code == '\n' || code == '\r' : code != 0xFFFE && code != 0xFFFF;
}

/// Some of what XML allows, without the punctuation among it.
bool is_name_character(char32_t code, bool is_first) {
  if (code >= 0x80) {
    return (code >= 0xC0 && code < 0x300 && code != 0xD7 && code != 0xF7) || (code >= 0x386 && code < 0x2000) ||
           (code >= 0x3040 && code < 0xD800);
  }
  const bool is_letter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
  return is_letter || code == '_' || (!is_first && ((code >= '0' && code <= '9') || code == '-' || code == '.'));
}

/// The UTF-16 unit whose escape starts the text.
std::optional<char32_t> escaped_unit(std::string_view text) {
  if (text.size() < escape_size || !text.starts_with("_x") || text[escape_size - 1] != '_') return std::nullopt;
  const char* const end = text.data() + escape_size - 1;
  std::uint32_t unit = 0;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

template <typename IsKept>
std::string hex_escaped(std::string_view text, IsKept is_kept) {
  std::string escaped;
  while (!text.empty()) {
    // What follows an underscore may itself turn into an escape, and so complete one.
    const bool may_start_escape = text.size() >= escape_size && text.starts_with("_x") &&
                                  escaped_unit(std::string(text.substr(0, escape_size - 1)) + '_');
    const TakenCharacter next = take_character(text);
    if (!may_start_escape && (next.code > 0xFFFF || is_kept(next.code, escaped.empty()))) {
      escaped += next.bytes;
    } else {
      escaped += fmt::format("_x{:04X}_", static_cast<std::uint32_t>(next.code));
    }
  }
  return escaped;
}

}  // namespace

bool fits_xml(std::string_view text) {
  constexpr unsigned char first_byte_of_u_ffff = 0xEF;
  const auto is_usual = [](unsigned char byte) { return byte >= ' ' && byte != first_byte_of_u_ffff; };
  if (std::ranges::all_of(text, is_usual)) return true;
  while (!text.empty()) {
    if (!is_xml_character(take_character(text).code)) return false;
  }
  return true;
}

void append_xml_text(TextBuffer& out, std::string_view text) {
  using namespace std::string_view_literals;
  for (const char c : text) {
    switch (c) {
      case '&': out.append("&amp;"sv); break;
      case '<': out.append("&lt;"sv); break;
      case '>': out.append("&gt;"sv); break;
      case '"': out.append("&quot;"sv); break;
      case '\r': out.append("&#13;"sv); break;
      default: out.push_back(c);
    }
  }
}

std::string hex_escaped_text(std::string_view text) {
  return hex_escaped(text, [](char32_t code, bool) { return is_xml_character(code) && code != '\r'; });
}

std::string hex_escaped_name(std::string_view name) { return hex_escaped(name, is_name_character); }

std::string_view without_hex_escapes(std::string_view text, std::string& scratch) {
  if (!text.contains("_x")) return text;
  scratch.clear();
  while (!text.empty()) {
    char32_t code = escaped_unit(text).value_or(0xDC00);
    std::size_t size = escape_size;
    if (code >= 0xD800 && code < 0xDC00) {
      const char32_t low = escaped_unit(text.substr(escape_size)).value_or(0);
      if (low >= 0xDC00 && low < 0xE000) code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
      size += escape_size;
    }
    // No escape stands here, or one for half a character.
    if (code >= 0xD800 && code < 0xE000) {
      scratch += text.front();
      size = 1;
    } else {
      std::array<char, longest_character> bytes{};
      scratch.append(bytes.data(), put_character(bytes.data(), code));
    }
    text.remove_prefix(size);
  }
  return scratch;
}

}  // namespace bwchain
