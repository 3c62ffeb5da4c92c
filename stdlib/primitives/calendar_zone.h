#pragma once

#include <cstdint>
#include <string_view>

#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/outcome.h"

// A zone is a name from the IANA database, such as "Europe/Berlin". An initial timestamp stays initial.

namespace bwchain {

/// A fault if that is before the year 1 or after 9999.
Outcome<Timestamp> add_seconds(Timestamp timestamp, std::int64_t seconds);

/// What clocks in `zone` show at the moment `utc`.
Outcome<Timestamp> to_wall_clock(Timestamp utc, std::string_view zone);

/// The earlier moment if clocks show that time twice, and a fault if they skip it.
Outcome<Timestamp> from_wall_clock(Timestamp wall_clock, std::string_view zone);

}  // namespace bwchain
