#include "stdlib/primitives/unicode.h"

#include <utf8proc.h>

namespace bwchain {

TakenCharacter take_character(std::string_view& text) {
  utf8proc_int32_t code = static_cast<unsigned char>(text.front());
  utf8proc_ssize_t size = 1;
  if (code >= 0x80) {
    size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  }
  const TakenCharacter character = size > 0 ? TakenCharacter{static_cast<char32_t>(code), text.substr(0, size)}
                                            : TakenCharacter{U'\uFFFD', text.substr(0, 1)};
  text.remove_prefix(character.bytes.size());
  return character;
}

char* put_character(char* out, char32_t code) {
  return out + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), reinterpret_cast<utf8proc_uint8_t*>(out));
}

char32_t to_upper(char32_t code) {
  // utf8proc gives a capital sharp s, which neither Unicode's mapping nor ABAP does.
  if (code == U'ß') return code;
  return utf8proc_toupper(static_cast<utf8proc_int32_t>(code));
}

char32_t to_lower(char32_t code) { return utf8proc_tolower(static_cast<utf8proc_int32_t>(code)); }

}  // namespace bwchain
