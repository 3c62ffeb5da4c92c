#pragma once

#include <string>
#include <string_view>

#include "stdlib/primitives/outcome.h"

// ABAP's two kinds of regular expressions, put into RE2's syntax.

namespace bwchain::abap {

/// That of REGEX. Its classes hold all of Unicode, `.` takes a line feed, and `^` and `$` go by lines.
Outcome<std::string> from_posix(std::string_view pattern);

/// That of PCRE, in which blanks and comments do not count until `(?-x)`.
std::string from_pcre(std::string_view pattern);

}  // namespace bwchain::abap
