#include "runtime/process/clock.h"

#include <charconv>
#include <chrono>
#include <ctime>
#include <map>

#include "stdlib/primitives/outcome.h"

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

std::int64_t microseconds_in(std::string_view option, std::string_view age) {
  static const std::map<std::string_view, std::int64_t> seconds_in{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}};
  constexpr std::uint32_t most = 10'000'000;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(age.begin(), age.end(), number);
  const auto unit = seconds_in.find({end, age.end()});
  if (error != std::errc() || unit == seconds_in.end() || number > most) {
    throw ProcessError("`{}` takes a number and one of s, m, h and d, such as \"30d\", not \"{}\"", option, age);
  }
  return number * unit->second * microseconds_per_second;
}

}  // namespace bwchain
