#include "runtime/process/clock.h"

#include <chrono>
#include <ctime>

#include "compiler/program/duration.h"

namespace bwchain {

Timestamp Clock::now() const {
  if (is_stopped()) return stopped_;
  const auto since_1970 =
      std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now().time_since_epoch());
  return Timestamp{since_1970.count() + (std::to_underlying(Date::unix_epoch) + days_ahead_) * microseconds_per_day};
}

Date Clock::today() const {
  if (is_stopped()) return date_of(stopped_);
  constexpr int first_year = 1900;
  const std::time_t seconds = std::time(nullptr);
  std::tm local{};
  localtime_r(&seconds, &local);
  return Date{std::to_underlying(*to_date({local.tm_year + first_year, local.tm_mon + 1, local.tm_mday})) +
              days_ahead_};
}

void Clock::move_to(Date date) { days_ahead_ += std::to_underlying(date) - std::to_underlying(today()); }

std::int64_t microseconds_in(std::string_view option, std::string_view age) {
  const Outcome<std::chrono::microseconds> length = parse_duration(age);
  if (!length) throw ProcessError("`{}` {}", option, length.error());
  return length->count();
}

}  // namespace bwchain
