#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/outcome.h"

// Regular expressions in RE2's syntax, matched in linear time. Each thread keeps the latest patterns
// compiled. A bad pattern is a fault.

namespace bwchain {

/// Whether `pattern` is found anywhere in `text`.
Outcome<bool> matches(std::string_view text, std::string_view pattern);

/// The first match, or its first group if the pattern has groups; empty if there is none.
Outcome<std::string_view> regex_extract(std::string_view text, std::string_view pattern);

/// The whole of a match, and then its groups.
using Match = std::array<std::string_view, 10>;

/// Among the matches that start at the same place.
enum class Choice : bool { first, longest };

/// The first that starts at the byte `from` or later.
Outcome<std::optional<Match>> find_match(std::string_view text, std::string_view pattern, std::size_t from,
                                         Choice choice);

/// The pattern that matches just this text.
std::string as_pattern(std::string_view text);

/// Replaces every match. In `replacement`, `\0` is the match and `\1` to `\9` are its groups.
Outcome<std::string_view> regex_replace(Arena& arena, std::string_view text, std::string_view pattern,
                                        std::string_view replacement);

}  // namespace bwchain
