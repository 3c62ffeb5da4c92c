#pragma once

#include <string_view>

namespace bwchain {

constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

constexpr bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

struct TakenCharacter {
  char32_t code;  ///< U+FFFD for a byte that is not UTF-8.
  std::string_view bytes;
};

/// Takes the first character off a text that is not empty.
TakenCharacter take_character(std::string_view& text);

/// Returns the end of what it wrote.
char* put_character(char* out, char32_t code);

/// Unicode's simple mappings, of one character to one.
char32_t to_upper(char32_t code);
char32_t to_lower(char32_t code);

}  // namespace bwchain
