#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bwchain {

/// One character of UTF-8 text, or one byte that belongs to none.
struct Character {
  char32_t code = 0;
  std::size_t size = 1;  ///< In bytes.
  bool valid = false;

  /// A letter, digit or accent of any alphabet, or `_`.
  bool fits_in_name() const;

  /// False for what a terminal would act on or hide: control, formatting and invalid bytes.
  bool printable() const;

  /// In a terminal's cells.
  std::size_t width() const;
};

/// `text` is not empty.
Character first_character(std::string_view text);

std::size_t count_characters(std::string_view text);

std::string lower_case(std::string_view text);

}  // namespace bwchain
