#pragma once

#include <chrono>
#include <string_view>

#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// "30d", "5m" or "200ms". The cause is worded to follow the name of a setting.
Outcome<std::chrono::microseconds> parse_duration(std::string_view text);

}  // namespace bwchain
