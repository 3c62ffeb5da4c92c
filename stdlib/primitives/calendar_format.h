#pragma once

#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/outcome.h"

// In a format, YYYY, MM and DD stand for the parts of a date, and all else stands for itself.

namespace bwchain {

/// A month or day that the format leaves out is 1. Blank text and all zeros give the initial date.
Outcome<Date> parse_date(std::string_view text, std::string_view format);

/// Empty for the initial date.
std::string_view format_date(Arena& arena, Date date, std::string_view format);

}  // namespace bwchain
