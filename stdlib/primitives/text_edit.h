#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/bytes.h"
#include "stdlib/primitives/outcome.h"
#include "stdlib/primitives/text_block.h"

// For kernels only: these may read `buffer_slack` bytes past the end of a text. A result is a part of the argument
// wherever it can be, and else lies in the arena.

namespace bwchain {

std::string_view upper(Arena& arena, std::string_view text);
std::string_view lower(Arena& arena, std::string_view text);

/// A short cut for a text with no blanks and at most `width` bytes: it is padded with zeros if it is all digits.
/// Nothing for any other text.
inline std::optional<std::string_view> short_alpha_in(Arena& arena, std::string_view text, std::size_t width) {
  constexpr std::size_t step = sizeof(TextBlock);
  if (text.size() > std::min(width, 2 * step) || width > 3 * step) return std::nullopt;
  const TextBlock blocks[] = {load<TextBlock>(text.begin()), load<TextBlock>(text.begin() + step)};
  const std::uint64_t own = (std::uint64_t{1} << text.size()) - 1;
  if ((bits_of(blocks[0] == ' ') | bits_of(blocks[1] == ' ') << step) & own) return std::nullopt;
  const std::uint64_t digits = bits_of(within(blocks[0], '0', '9')) | bits_of(within(blocks[1], '0', '9')) << step;
  // Codes of both kinds come mixed, so both take the same steps.
  const std::size_t zeros = (digits & own) == own && own != 0 ? width - text.size() : 0;
  char* const padded = arena.allocate(zeros + text.size());
  for (const std::size_t block : {0U, 1U, 2U}) store(padded + block * step, TextBlock{} + '0');
  store(padded + zeros, blocks[0]);
  store(padded + zeros + step, blocks[1]);
  return std::string_view(padded, zeros + text.size());
}

/// Trims, and leaves one blank of each run.
std::string_view condense(Arena& arena, std::string_view text);

/// Replaces from the left, `limit` times at most. An empty `old_part` is found nowhere.
Outcome<std::string_view> replace(Arena& arena, std::string_view text, std::string_view old_part,
                                  std::string_view new_part, std::size_t limit = SIZE_MAX);

enum class Side { left, right };

/// Adds `count` copies of `fill` on one side.
Outcome<std::string_view> extend(Arena& arena, std::string_view text, Side side, std::string_view fill,
                                 std::size_t count);

/// A fault if a function is about to make a text of a size that only a mistake asks for.
Outcome<void> check_text_size(UInt128 bytes);

}  // namespace bwchain
