#include <algorithm>

#include "compiler/program/builtins_entry.h"
#include "stdlib/primitives/calendar_format.h"
#include "stdlib/primitives/calendar_zone.h"

namespace bwchain {
namespace {

template <int CivilDate::* Part>
std::int64_t date_part(Date date) {
  return to_civil(date).*Part;
}

std::int64_t weekday(Date date) { return (std::to_underlying(date) - 1) % 7 + 1; }

std::int64_t month_length(Date date) {
  const CivilDate civil = to_civil(date);
  return date == Date::initial ? 0 : days_in_month(civil.year, civil.month);
}

Outcome<Date> make_date(std::int64_t year, std::int64_t month, std::int64_t day) {
  if (std::in_range<int>(year) && std::in_range<int>(month) && std::in_range<int>(day)) {
    const CivilDate civil{static_cast<int>(year), static_cast<int>(month), static_cast<int>(day)};
    if (const std::optional<Date> date = to_date_or_initial(civil)) return *date;
  }
  return fault("there is no date {:04}-{:02}-{:02}", year, month, day);
}

Outcome<Date> add_months(Date date, std::int64_t months) {
  if (date == Date::initial) return date;
  const CivilDate civil = to_civil(date);
  const int start = civil.year * 12 + civil.month - 1;
  if (months < 12 - start || months >= 10'000 * 12 - start) return fault("the result is outside the years 1 to 9999");
  const int year = static_cast<int>(start + months) / 12;
  const int month = static_cast<int>(start + months) % 12 + 1;
  return *to_date({year, month, std::min(civil.day, days_in_month(year, month))});
}

std::int64_t hour(Time time) { return std::to_underlying(time) / 3600; }
std::int64_t minute(Time time) { return std::to_underlying(time) / 60 % 60; }
std::int64_t second(Time time) { return std::to_underlying(time) % 60; }

Outcome<Time> make_time(std::int64_t hour, std::int64_t minute, std::int64_t second) {
  const bool within_day = std::min({hour, minute, second}) >= 0 && hour < 24 && minute < 60 && second < 60;
  if (within_day || (hour == 24 && minute == 0 && second == 0))
    return static_cast<Time>(hour * 3600 + minute * 60 + second);
  return fault("there is no time {:02}:{:02}:{:02}", hour, minute, second);
}

Outcome<Timestamp> make_timestamp(Date date, Time time, std::string_view zone) {
  return add_seconds(midnight_of(date), std::to_underlying(time)).and_then([&](Timestamp wall_clock) {
    return from_wall_clock(wall_clock, zone);
  });
}

std::int64_t seconds_between(Timestamp from, Timestamp to) {
  return (std::to_underlying(to) - std::to_underlying(from)) / microseconds_per_second;
}

Outcome<Date> local_date(Timestamp timestamp, std::string_view zone) {
  return to_wall_clock(timestamp, zone).transform(date_of);
}

Outcome<Time> local_time(Timestamp timestamp, std::string_view zone) {
  return to_wall_clock(timestamp, zone).transform(time_of);
}

}  // namespace

std::vector<Builtin> calendar_builtins() {
  return {
      native<date_part<&CivilDate::year>>("year", {"date"},
                                          {"The year; 0 for the initial date.", R"(year("2026-03-02"))", "2026"}),
      native<date_part<&CivilDate::month>>(
          "month", {"date"}, {"The month, from 1 to 12; 0 for the initial date.", R"(month("2026-03-02"))", "3"}),
      native<date_part<&CivilDate::day>>(
          "day", {"date"}, {"The day of the month; 0 for the initial date.", R"(day("2026-03-02"))", "2"}),
      native<weekday>("weekday", {"date"},
                      {"1 for Monday to 7 for Sunday; 0 for the initial date.", R"(weekday("2021-12-20"))", "1"}),
      native<month_length>(
          "days_in_month", {"date"},
          {"How many days the date's month has; 0 for the initial date.", R"(days_in_month("2024-02-10"))", "29"}),
      native<add_months>("add_months", {"date", "months"},
                         {"Moves by months, and stops at a month's end. The initial date stays.",
                          R"(add_months("2026-01-31", 1))", "2026-02-28"}),
      native<make_date>(
          "make_date", {"year", "month", "day"},
          {"A date from its parts; all zeros give the initial date.", "make_date(2026, 3, 2)", "2026-03-02"}),
      native<parse_date>("parse_date", {"text", "format"},
                         {"Reads a date by a format of YYYY, MM and DD; blank or all zeros is the initial date.",
                          R"(parse_date("12/07/1992", "MM/DD/YYYY"))", "1992-12-07"}),
      native<format_date>("format_date", {"date", "format"},
                          {"Writes a date by a format of YYYY, MM and DD; empty for the initial date.",
                           R"(format_date("2026-03-02", "DD.MM.YYYY"))", "02.03.2026"}),
      native<hour>("hour", {"time"}, {"The hour, from 0 to 24.", R"(hour("14:30:15"))", "14"}),
      native<minute>("minute", {"time"}, {"The minute of the hour.", R"(minute("14:30:15"))", "30"}),
      native<second>("second", {"time"}, {"The second of the minute.", R"(second("14:30:15"))", "15"}),
      native<make_time>("make_time", {"hour", "minute", {"second", "0"}},
                        {"A time from its parts.", "make_time(14, 30)", "14:30:00"}),
      native<make_timestamp>(
          "make_timestamp", {"date", "time", {"zone", "UTC"}},
          {"The moment at which a zone's clocks show a date and time; the earlier if they do so twice.",
           R"(make_timestamp("2026-07-01", "12:00:00", "Europe/Berlin"))", "2026-07-01T10:00:00Z"}),
      native<local_date>("local_date", {"timestamp", "zone"},
                         {"The date in a zone of the IANA database.",
                          R"(local_date("2016-10-30T03:30:00Z", "America/New_York"))", "2016-10-29"}),
      native<local_time>("local_time", {"timestamp", "zone"},
                         {"The time in a zone of the IANA database.",
                          R"(local_time("2016-10-30T05:30:00Z", "America/New_York"))", "01:30:00"}),
      native<add_seconds>("add_seconds", {"timestamp", "seconds"},
                          {"Moves by seconds. The initial timestamp stays.",
                           R"(add_seconds("2026-03-02T23:59:30Z", 45))", "2026-03-03T00:00:15Z"}),
      native<seconds_between>("seconds_between", {"from", "to"},
                              {"The whole seconds from one timestamp to another.",
                               R"(seconds_between("2026-03-02T10:00:00Z", "2026-03-02T10:02:30Z"))", "150"}),
  };
}

}  // namespace bwchain
