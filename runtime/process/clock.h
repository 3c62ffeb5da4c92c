#pragma once

#include <atomic>

#include "stdlib/primitives/calendar.h"

namespace bwchain {

/// The time that processes go by: the system's, unless it has been moved or stopped. Any thread may read or stop it.
class Clock {
 public:
  Timestamp now() const;
  /// In the system's time zone; for a stopped clock, the date that it was set to.
  Date today() const;

  /// Moves it by whole days, and lets it run on.
  void move_to(Date date);
  void stop_at(Timestamp time) { stopped_ = time; }
  bool is_stopped() const { return stopped_ != Timestamp::initial; }

 private:
  std::int32_t days_ahead_ = 0;
  std::atomic<Timestamp> stopped_ = Timestamp::initial;
};

/// The length of time that an option gives as "30d" or "5m".
std::int64_t microseconds_in(std::string_view option, std::string_view age);

}  // namespace bwchain
