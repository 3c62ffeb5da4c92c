#pragma once

#include <bitset>
#include <chrono>
#include <functional>

#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// An empty name stands for the system's zone.
Outcome<const std::chrono::time_zone*> zone_named(std::string_view name);

/// The times that a cron line names. Where clocks change, a line for every hour follows them, so that it keeps its
/// rhythm. In any other, a skipped time is the first moment after the gap, and a repeated one counts the first time.
class Cron {
 public:
  /// Which days count, by their dates in the zone. Null for all.
  using Days = std::function<bool(Date)>;

  /// Refuses a line that names no time that will ever come. The cause is worded to follow "cron".
  static Outcome<Cron> parse(std::string_view line);

  /// The first time after `after`, unless that is later than `until` or some decades away.
  std::optional<Timestamp> next(Timestamp after, const std::chrono::time_zone& zone, const Days& days = {},
                                std::optional<Timestamp> until = {}) const;

  bool is_for_every_hour() const;
  bool is_only_for_weekends() const;

 private:
  using Values = std::bitset<64>;
  using WallClock = std::chrono::local_time<std::chrono::minutes>;

  bool names(std::chrono::local_days day) const;
  std::optional<WallClock> first_named(WallClock from, WallClock until, const Days& days) const;

  Values minutes_;
  Values hours_;
  Values days_of_month_;
  Values months_;
  Values days_of_week_;
  bool needs_both_days_ = true;
};

}  // namespace bwchain
