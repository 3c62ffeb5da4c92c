#include "compiler/source/characters.h"

#include <utf8proc.h>

#include <array>

namespace bwchain {

bool Character::fits_in_name() const {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND);
}

bool Character::printable() const {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return valid && (category < UTF8PROC_CATEGORY_ZL || category > UTF8PROC_CATEGORY_CS);
}

std::size_t Character::width() const { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)); }

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  if (size <= 0) return {};
  return {.code = static_cast<char32_t>(code), .size = static_cast<std::size_t>(size), .valid = true};
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).size);
  return count;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.valid) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      const utf8proc_int32_t code = utf8proc_tolower(static_cast<utf8proc_int32_t>(character.code));
      lower.append(reinterpret_cast<const char*>(bytes.data()), utf8proc_encode_char(code, bytes.data()));
    } else {
      lower += text.front();
    }
    text.remove_prefix(character.size);
  }
  return lower;
}

}  // namespace bwchain
