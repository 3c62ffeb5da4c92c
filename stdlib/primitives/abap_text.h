#pragma once

#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/outcome.h"

/// What ABAP does with texts, where the language's own functions differ. A field of fixed length is held without its
/// trailing blanks; `length` is then that of the field, and is negative for a string. Offsets count characters from 0.
namespace bwchain::abap {

using Text = std::string_view;

/// What a field keeps of a text.
Text cut(Text text, std::int64_t length);
/// A field with its trailing blanks.
Text padded(Arena& arena, Text text, std::int64_t length);

/// `text+offset(count)`
Outcome<Text> part(Text text, std::int64_t length, std::int64_t offset, std::int64_t count);
/// The field after an assignment to that part of it.
Outcome<Text> spliced(Arena& arena, Text text, std::int64_t length, std::int64_t offset, std::int64_t count,
                      Text content);

/// These give the offset of what they look for, or -1.
std::int64_t first_among(Text text, Text characters);
std::int64_t first_not_among(Text text, Text characters);
/// `CP`: letter case counts only behind a `#`.
std::int64_t pattern_offset(Text text, Text pattern);

/// Flags that say how `wanted` is meant.
enum Wanted : std::uint8_t { as_written = 0, in_any_case = 1, as_regex = 2, as_posix = 4, as_pcre = 8 };

/// Of the first match.
Outcome<std::int64_t> match_offset(Text text, Text wanted, std::int64_t how);
Outcome<std::int64_t> match_length(Text text, Text wanted, std::int64_t how);
Outcome<std::int64_t> match_count(Text text, Text wanted, std::int64_t how);
/// Replaces that match, counted from 1 or back from -1, or with 0 all of them. For a regex, `$1` is its first group.
Outcome<Text> replaced(Arena& arena, Text text, Text wanted, std::int64_t how, Text replacement, std::int64_t which);

/// All of it, and nothing, if the separator is not there.
Text before(Text text, Text separator);
Text behind(Text text, Text separator);

Text without_leading(Text text, Text characters);
Text without_trailing(Text text, Text characters);
/// `pairs` has each old character, and then its new one.
Text translated(Arena& arena, Text text, Text pairs);
Text reversed(Arena& arena, Text text);
Outcome<Text> repeated(Arena& arena, Text text, std::int64_t count);

}  // namespace bwchain::abap
