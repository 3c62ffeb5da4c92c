#pragma once

#include <chrono>
#include <sstream>

#include "stdlib/primitives/calendar.h"

namespace bwchain {

constexpr Timestamp operator+(Timestamp time, std::chrono::microseconds length) {
  return Timestamp{std::to_underlying(time) + length.count()};
}

inline Timestamp timestamp_of(std::chrono::sys_seconds moment) {
  return midnight_of(Date::unix_epoch) + moment.time_since_epoch();
}

/// "2023-10-28 21:00", in UTC.
inline Timestamp at(const std::string& text) {
  std::chrono::sys_seconds moment;
  std::istringstream(text) >> std::chrono::parse("%F %R", moment);
  return timestamp_of(moment);
}

inline std::string text_of(Timestamp time) {
  std::string text;
  print_timestamp(text, time);
  return text.substr(0, 10) + " " + text.substr(11, 5);
}

}  // namespace bwchain
