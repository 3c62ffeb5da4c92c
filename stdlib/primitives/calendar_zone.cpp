#include "stdlib/primitives/calendar_zone.h"

#include <chrono>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "stdlib/primitives/bytes.h"

namespace bwchain {
namespace {

struct Zone {
  const std::chrono::time_zone* rules;
  std::chrono::sys_info latest_period{};  ///< Rows tend to be close in time, and the rules are slow to search.
};

Outcome<Zone*> zone_named(std::string_view name) {
  thread_local std::map<std::string, Zone, std::less<>> zones;
  if (const auto known = zones.find(name); known != zones.end()) return &known->second;
  try {
    return &zones.emplace(name, Zone{std::chrono::locate_zone(name)}).first->second;
  } catch (const std::runtime_error&) {
    return fault("`{}` is not a time zone; use a name such as Europe/Berlin", name);
  }
}

std::chrono::seconds since_unix_epoch(Timestamp timestamp) {
  return std::chrono::seconds(std::to_underlying(timestamp) / microseconds_per_second -
                              std::to_underlying(midnight_of(Date::unix_epoch)) / microseconds_per_second);
}

}  // namespace

Outcome<Timestamp> add_seconds(Timestamp timestamp, std::int64_t seconds) {
  if (timestamp == Timestamp::initial) return timestamp;
  const Int128 moved = std::to_underlying(timestamp) + Int128{seconds} * microseconds_per_second;
  if (moved < microseconds_per_day || moved >= std::to_underlying(midnight_of(Date::last)) + microseconds_per_day) {
    return fault("the result is outside the years 1 to 9999");
  }
  return static_cast<Timestamp>(moved);
}

Outcome<Timestamp> to_wall_clock(Timestamp utc, std::string_view zone) {
  return zone_named(zone).and_then([&](Zone* found) {
    const std::chrono::sys_seconds moment(since_unix_epoch(utc));
    std::chrono::sys_info& period = found->latest_period;
    if (moment < period.begin || moment >= period.end) period = found->rules->get_info(moment);
    return add_seconds(utc, period.offset.count());
  });
}

Outcome<Timestamp> from_wall_clock(Timestamp wall_clock, std::string_view zone) {
  return zone_named(zone).and_then([&](const Zone* found) -> Outcome<Timestamp> {
    const std::chrono::local_info periods =
        found->rules->get_info(std::chrono::local_seconds(since_unix_epoch(wall_clock)));
    if (periods.result == std::chrono::local_info::nonexistent) {
      std::string skipped;
      print_time(skipped, time_of(wall_clock));
      print_date(skipped.append(" on "), date_of(wall_clock));
      return fault("clocks in {} skip {}", zone, skipped);
    }
    return add_seconds(wall_clock, -periods.first.offset.count());
  });
}

}  // namespace bwchain
