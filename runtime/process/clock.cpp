#include "runtime/process/clock.h"

#include <chrono>
#include <ctime>

namespace bwchain {

Timestamp Clock::now() const {
  if (stopped_) return *stopped_;
  const auto since_1970 =
      std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now().time_since_epoch());
  return Timestamp{since_1970.count() + (std::to_underlying(Date::unix_epoch) + days_ahead_) * microseconds_per_day};
}

Date Clock::today() const {
  if (stopped_) return date_of(*stopped_);
  constexpr int first_year = 1900;
  const std::time_t seconds = std::time(nullptr);
  std::tm local{};
  localtime_r(&seconds, &local);
  return Date{std::to_underlying(*to_date({local.tm_year + first_year, local.tm_mon + 1, local.tm_mday})) +
              days_ahead_};
}

void Clock::move_to(Date date) { days_ahead_ += std::to_underlying(date) - std::to_underlying(today()); }

}  // namespace bwchain
