#pragma once

#include <cstdint>
#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/bytes.h"
#include "stdlib/primitives/outcome.h"

// For kernels only: these may read `buffer_slack` bytes past the end of a text. A result is a part of the argument
// wherever it can be, and else lies in the arena.

namespace bwchain {

std::string_view upper(Arena& arena, std::string_view text);
std::string_view lower(Arena& arena, std::string_view text);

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
