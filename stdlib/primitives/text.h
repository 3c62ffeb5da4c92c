#pragma once

#include <cstddef>
#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/outcome.h"

// Text is UTF-8 and is counted in Unicode characters. Nothing here reads past the end of a text, and a result is a part
// of the argument wherever it can be.

namespace bwchain {

bool is_ascii(std::string_view text);

/// False for an empty text.
bool is_digits(std::string_view text);

std::size_t character_count(std::string_view text);

/// All of `text` if it has fewer.
std::string_view first_characters(std::string_view text, std::size_t count);
std::string_view last_characters(std::string_view text, std::size_t count);

inline std::string_view without_leading_blanks(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  return text;
}

inline std::string_view without_trailing_blanks(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

inline std::string_view trimmed(std::string_view text) { return without_leading_blanks(without_trailing_blanks(text)); }

/// SAP's ALPHA conversion. Digits, with blanks at most around them, gain or lose leading zeros to come as near to
/// `width` as they can. Any other text stays as it is.
std::string_view alpha_in(Arena& arena, std::string_view text, std::size_t width);

/// Digits lose their leading zeros, but for the last digit.
std::string_view alpha_out(std::string_view text);

/// In `pattern`, `*` is any run of characters, `+` is one, and `#` makes the next stand for itself. Case counts.
bool is_like(std::string_view text, std::string_view pattern);

/// A fault for what BW refuses in a characteristic: lower case, a control character, a lone `#` or a leading `!`.
Outcome<void> check_characteristic_value(std::string_view text, bool lowercase_allowed);

/// `text` without its control characters and leading `!`, and empty for a lone `#`.
std::string_view strip_invalid(Arena& arena, std::string_view text);

}  // namespace bwchain
