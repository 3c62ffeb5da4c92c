#include "stdlib/primitives/text.h"

#include <algorithm>
#include <cstdint>

#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/text_block.h"
#include "stdlib/primitives/unicode.h"

namespace bwchain {
namespace {

/// Where the character after the one at `at` starts.
std::size_t next_character(std::string_view text, std::size_t at) {
  do ++at;
  while (at < text.size() && is_continuation(text[at]));
  return at;
}

std::string_view without_surplus_zeros(std::string_view digits, std::size_t width) {
  while (digits.size() > width && digits.front() == '0') digits.remove_prefix(1);
  return digits;
}

TextBlock outside_printable_ascii(TextBlock block) { return ~within(block, ' ', '~'); }

[[gnu::noinline]] Outcome<void> check_characters(std::string_view text, bool lowercase_allowed) {
  bool has_lower_case = false;
  for (std::string_view rest = text; !rest.empty();) {
    const TakenCharacter character = take_character(rest);
    const char32_t code = character.code;
    if (is_control(code)) {
      return fault("the value has the control character U+{:04X} after {}", std::uint32_t{code},
                   shown_cell({text.begin(), character.bytes.begin()}));
    }
    has_lower_case = has_lower_case || (!lowercase_allowed && to_upper(code) != code);
  }
  if (has_lower_case) return fault("{} has lower-case letters", shown_cell(text));
  return {};
}

}  // namespace

bool is_ascii(std::string_view text) {
  return !any_byte(text, [](TextBlock block) { return block < 0; });
}

bool is_digits(std::string_view text) {
  return !text.empty() && !any_byte(text, [](TextBlock block) { return ~within(block, '0', '9'); });
}

std::size_t character_count(std::string_view text) {
  return is_ascii(text) ? text.size() : text.size() - std::ranges::count_if(text, is_continuation);
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  if (count >= text.size()) return text;
  if (is_ascii(text.substr(0, count))) return text.substr(0, count);
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end = next_character(text, end);
  return text.substr(0, end);
}

std::string_view last_characters(std::string_view text, std::size_t count) {
  if (count >= text.size()) return text;
  if (is_ascii(text.substr(text.size() - count))) return text.substr(text.size() - count);
  std::size_t start = text.size();
  while (count > 0 && start > 0) count -= !is_continuation(text[--start]);
  return text.substr(start);
}

std::string_view alpha_in(Arena& arena, std::string_view text, std::size_t width) {
  const std::string_view digits = trimmed(text);
  if (!is_digits(digits)) return text;
  if (digits.size() >= width) return without_surplus_zeros(digits, std::max<std::size_t>(width, 1));
  char* const padded = arena.allocate(width);
  const std::size_t zeros = width - digits.size();
  for (std::size_t at = 0; at < zeros; at += sizeof(TextBlock)) store(padded + at, TextBlock{} + '0');
  std::ranges::copy(digits, padded + zeros);
  return {padded, width};
}

std::string_view alpha_out(std::string_view text) {
  const std::string_view digits = trimmed(text);
  return is_digits(digits) ? without_surplus_zeros(digits, 1) : text;
}

bool is_like(std::string_view text, std::string_view pattern) {
  // After a mismatch only the latest `*` needs to take more: whatever an earlier one could take, it can take too.
  std::size_t after_star = 0;
  std::size_t star_taken_to = 0;
  std::size_t place = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (place < pattern.size()) {
      if (pattern[place] == '*') {
        after_star = ++place;
        if (place == pattern.size()) return true;
        star_taken_to = at;
        continue;
      }
      if (pattern[place] == '+') {
        at = next_character(text, at);
        ++place;
        continue;
      }
      if (pattern[place] == '#' && place + 1 < pattern.size()) ++place;
      if (pattern[place] == text[at]) {
        ++at;
        ++place;
        continue;
      }
    }
    if (after_star == 0) return false;
    at = star_taken_to = next_character(text, star_taken_to);
    place = after_star;
  }
  return pattern.find_first_not_of('*', place) == std::string_view::npos;
}

Outcome<void> check_characteristic_value(std::string_view text, bool lowercase_allowed) {
  if (text == "#") return fault("a lone `#` is not a permitted value");
  if (text.starts_with('!')) return fault("{} starts with `!`, which is not permitted", shown_cell(text));
  const TextBlock case_counts = TextBlock{} - static_cast<signed char>(!lowercase_allowed);
  const auto needs_a_look = [&](TextBlock block) {
    return outside_printable_ascii(block) | (within(block, 'a', 'z') & case_counts);
  };
  if (any_byte(text, needs_a_look)) return check_characters(text, lowercase_allowed);
  return {};
}

std::string_view strip_invalid(Arena& arena, std::string_view text) {
  if (any_byte(text, outside_printable_ascii)) {
    char* const start = arena.allocate(text.size());
    char* end = start;
    while (!text.empty()) {
      const TakenCharacter character = take_character(text);
      if (!is_control(character.code)) end = std::ranges::copy(character.bytes, end).out;
    }
    arena.shrink_to(end);
    text = {start, end};
  }
  while (text.starts_with('!')) text.remove_prefix(1);
  return without_trailing_blanks(text) == "#" ? text.substr(0, 0) : text;
}

}  // namespace bwchain
