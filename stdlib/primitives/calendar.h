#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace bwchain {

/// Days in the proleptic Gregorian calendar: 1 is 0001-01-01, a Monday, and 0 is the initial date.
enum class Date : std::int32_t { initial = 0, year_1000 = 364'878, unix_epoch = 719'163, last = 3'652'059 };

/// Seconds since midnight, up to and including 24:00:00.
enum class Time : std::int32_t { midnight = 0, end_of_day = 86'400 };

/// The `Date` times `microseconds_per_day`, plus the microseconds since its midnight in UTC. 0 is initial.
enum class Timestamp : std::int64_t { initial = 0 };

constexpr std::int64_t microseconds_per_second = 1'000'000;
constexpr std::int64_t microseconds_per_day = 86'400 * microseconds_per_second;

struct CivilDate {
  int year = 0;
  int month = 0;
  int day = 0;
};

/// Nothing if there is no such day between 0001-01-01 and 9999-12-31.
std::optional<Date> to_date(CivilDate civil);

/// The same, but all zeros give the initial date.
std::optional<Date> to_date_or_initial(CivilDate civil);

// The conversions count years from 1 March, which puts the leap day last and gives every five months 153 days.
constexpr unsigned days_from_march_to_new_year = 306;
constexpr unsigned days_in_4_years = 4 * 365 + 1;
constexpr unsigned days_in_400_years = 100 * days_in_4_years - 3;

constexpr unsigned days_before(unsigned months_since_march) { return (153 * months_since_march + 2) / 5; }

/// All zeros for the initial date.
constexpr CivilDate to_civil(Date date) {
  if (date == Date::initial) return {};
  // In quarter days, centuries are all of one length, and so are the years within one.
  const unsigned quarters = 4 * (std::to_underlying(date) + days_from_march_to_new_year) - 1;
  const unsigned quarters_in_century = quarters % days_in_400_years | 3;
  const unsigned years = quarters / days_in_400_years * 100 + quarters_in_century / days_in_4_years;
  const unsigned days = quarters_in_century % days_in_4_years / 4;
  const unsigned months = (5 * days + 2) / 153;
  const unsigned before_march = days >= days_from_march_to_new_year;
  return {static_cast<int>(years + before_march), static_cast<int>(months + 3 - 12 * before_march),
          static_cast<int>(days - days_before(months) + 1)};
}

int days_in_month(int year, int month);

/// The number YYYYMMDD, which is 0 for the initial date.
int to_yyyymmdd(Date date);
std::optional<Date> from_yyyymmdd(std::int64_t number);

constexpr Timestamp midnight_of(Date date) { return Timestamp{std::to_underlying(date) * microseconds_per_day}; }

constexpr Date date_of(Timestamp timestamp) {
  return static_cast<Date>(std::to_underlying(timestamp) / microseconds_per_day);
}

constexpr Time time_of(Timestamp timestamp) {
  return static_cast<Time>(std::to_underlying(timestamp) % microseconds_per_day / microseconds_per_second);
}

/// These append the ISO form, and nothing for an initial date or timestamp.
void print_date(std::string& out, Date date);
void print_time(std::string& out, Time time);
void print_timestamp(std::string& out, Timestamp timestamp);

}  // namespace bwchain
