#include "stdlib/primitives/text_edit.h"

#include <algorithm>
#include <bit>

#include "stdlib/primitives/text.h"
#include "stdlib/primitives/text_block.h"
#include "stdlib/primitives/unicode.h"

namespace bwchain {
namespace {

/// Marks the bytes of the block at `at` that belong to `text`.
TextBlock inside(std::string_view text, std::size_t at) {
  constexpr TextBlock places{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return places < static_cast<signed char>(std::min(text.size() - at, sizeof(TextBlock)));
}

/// Maps the characters outside ASCII, and copies the rest.
[[gnu::noinline]] std::string_view map_beyond_ascii(Arena& arena, std::string_view text, char32_t (*map)(char32_t)) {
  char* const start = arena.allocate(2 * text.size());  // The other case may take a byte more.
  char* end = start;
  while (!text.empty()) {
    const auto block = load<TextBlock>(text.data());
    const auto ascii = std::min<std::size_t>(std::countr_zero(bits_of(block < 0) | 1U << sizeof block), text.size());
    store(end, block);
    end += ascii;
    text.remove_prefix(ascii);
    if (ascii == sizeof block || text.empty()) continue;
    const TakenCharacter character = take_character(text);
    const char32_t mapped = map(character.code);
    end = mapped == character.code ? std::ranges::copy(character.bytes, end).out : put_character(end, mapped);
  }
  arena.shrink_to(end);
  return {start, end};
}

/// `First` and `Last` are the ASCII letters that change.
template <char First, char Last>
std::string_view change_case(Arena& arena, std::string_view text, char32_t (*map)(char32_t)) {
  constexpr signed char case_bit = 'a' ^ 'A';
  char* const start = arena.allocate(text.size());
  TextBlock changed{};
  TextBlock seen{};
  for (std::size_t at = 0; at < text.size(); at += sizeof(TextBlock)) {
    const TextBlock block = load<TextBlock>(text.data() + at) & inside(text, at);
    const TextBlock letters = within(block, First, Last);
    store(start + at, block ^ (letters & case_bit));
    changed |= letters;
    seen |= block;
  }
  if (any(seen < 0)) return map_beyond_ascii(arena, {start, text.size()}, map);
  if (any(changed)) return {start, text.size()};
  arena.shrink_to(start);
  return text;
}

/// A bit for each byte of the block at `at` that is a blank before another.
unsigned surplus_blanks(std::string_view text, std::size_t at) {
  const char* const bytes = text.data() + at;
  return bits_of((load<TextBlock>(bytes) == ' ') & (load<TextBlock>(bytes + 1) == ' ') & inside(text, at));
}

/// For each set of bytes to drop from a word, the places of the bytes that stay.
constexpr auto places_kept = [] {
  std::array<std::array<signed char, 8>, 256> table{};
  for (unsigned dropped = 0; dropped < table.size(); ++dropped) {
    auto* next = table[dropped].begin();
    for (signed char place = 0; place < 8; ++place) {
      if ((dropped >> place & 1) == 0) *next++ = place;
    }
  }
  return table;
}();

/// Copies the eight bytes at `from` but for those whose bit is set, and returns the end of the copy.
char* copy_word_without(char* to, const char* from, std::uint8_t dropped) {
  using Word = signed char __attribute__((vector_size(8)));
#if defined(__clang__)
  Word kept;
  for (int i = 0; i < 8; ++i) kept[i] = static_cast<signed char>(from[places_kept[dropped][i]]);
#else
  const Word kept = __builtin_shuffle(load<Word>(from), load<Word>(&places_kept[dropped]));
#endif
  store(to, kept);
  return to + 8 - std::popcount(dropped);
}

}  // namespace

std::string_view upper(Arena& arena, std::string_view text) { return change_case<'a', 'z'>(arena, text, to_upper); }

std::string_view lower(Arena& arena, std::string_view text) { return change_case<'A', 'Z'>(arena, text, to_lower); }

std::string_view condense(Arena& arena, std::string_view text) {
  text = trimmed(text);
  char* const start = arena.allocate(text.size());
  char* end = start;
  std::size_t size = text.size();
  for (std::size_t at = 0; at < text.size(); at += sizeof(TextBlock)) {
    const unsigned surplus = surplus_blanks(text, at);
    end = copy_word_without(end, text.data() + at, surplus);
    end = copy_word_without(end, text.data() + at + 8, surplus >> 8);
    size -= std::popcount(surplus);
  }
  const bool unchanged = size == text.size();
  arena.shrink_to(unchanged ? start : start + size);
  return {unchanged ? text.data() : start, size};
}

Outcome<std::string_view> replace(Arena& arena, std::string_view text, std::string_view old_part,
                                  std::string_view new_part, std::size_t limit) {
  if (old_part.empty()) return text;
  std::size_t count = 0;
  for (std::size_t at = 0; count < limit && (at = text.find(old_part, at)) != std::string_view::npos;
       at += old_part.size()) {
    ++count;
  }
  if (count == 0) return text;
  const UInt128 size = text.size() - count * old_part.size() + UInt128{count} * new_part.size();
  return check_text_size(size).transform([&] {
    char* const start = arena.allocate(size);
    char* end = start;
    for (; count > 0; --count) {
      const std::size_t at = text.find(old_part);
      end = std::ranges::copy(new_part, std::ranges::copy(text.substr(0, at), end).out).out;
      text.remove_prefix(at + old_part.size());
    }
    return std::string_view(start, std::ranges::copy(text, end).out);
  });
}

Outcome<std::string_view> extend(Arena& arena, std::string_view text, Side side, std::string_view fill,
                                 std::size_t count) {
  if (count == 0 || fill.empty()) return text;
  const UInt128 size = text.size() + UInt128{count} * fill.size();
  return check_text_size(size).transform([&] {
    char* const start = arena.allocate(size);
    char* end = side == Side::right ? std::ranges::copy(text, start).out : start;
    if (fill.size() == 1) {
      end = std::fill_n(end, count, fill.front());
    } else {
      for (; count > 0; --count) end = std::ranges::copy(fill, end).out;
    }
    return std::string_view(start, side == Side::left ? std::ranges::copy(text, end).out : end);
  });
}

Outcome<void> check_text_size(UInt128 bytes) {
  constexpr std::size_t most_mebibytes = 64;
  if (bytes > most_mebibytes << 20) return fault("the text would be longer than {} MiB", most_mebibytes);
  return {};
}

}  // namespace bwchain
