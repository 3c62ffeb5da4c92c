#include "compiler/program/cron.h"

#include <catch2/catch_test_macros.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "tests/unit/primitives/seeded_choice.h"
#include "tests/unit/serve/times.h"

namespace bwchain {
namespace {

using namespace std::chrono;
using Times = std::vector<std::string>;

/// All in UTC.
Times next_times(std::string_view line, std::string_view zone, const std::string& after, int count) {
  const Cron cron = Cron::parse(line).value();
  Times times;
  for (Timestamp time = at(after); std::ssize(times) < count;) {
    time = cron.next(time, *locate_zone(zone)).value();
    times.push_back(text_of(time));
  }
  return times;
}

TEST_CASE("cron takes names, ranges, lists, steps and short forms") {
  const auto times = [](std::string_view line, int count) {
    return next_times(line, "UTC", "2024-01-31 12:00", count);
  };
  CHECK(times("0 12 * * *", 1) == Times{"2024-02-01 12:00"});
  CHECK(times(" 10-40/15,59\t12 * * * ", 4) ==
        Times{"2024-01-31 12:10", "2024-01-31 12:25", "2024-01-31 12:40", "2024-01-31 12:59"});
  CHECK(times("50/5 12 * * *", 3) == Times{"2024-01-31 12:50", "2024-01-31 12:55", "2024-02-01 12:50"});
  CHECK(times("0 0 * MAR-apr Sat-Sun", 3) == Times{"2024-03-02 00:00", "2024-03-03 00:00", "2024-03-09 00:00"});
  CHECK(times("0 0 * * 7", 1) == Times{"2024-02-04 00:00"});
  CHECK(times("0 0 31 * *", 2) == Times{"2024-03-31 00:00", "2024-05-31 00:00"});
  CHECK(times("0 0 29 2 *", 2) == Times{"2024-02-29 00:00", "2028-02-29 00:00"});
  CHECK(times("@hourly", 1) == Times{"2024-01-31 13:00"});
  CHECK(times("@daily", 2) == Times{"2024-02-01 00:00", "2024-02-02 00:00"});
  CHECK(times("@weekly", 1) == Times{"2024-02-04 00:00"});
  CHECK(times("@monthly", 2) == Times{"2024-02-01 00:00", "2024-03-01 00:00"});
  CHECK(times("@yearly", 1) == Times{"2025-01-01 00:00"});
}

TEST_CASE("either field of days will do, unless one of them starts with a star") {
  CHECK(next_times("0 0 13 * fri", "UTC", "2024-02-01 00:00", 3) ==
        Times{"2024-02-02 00:00", "2024-02-09 00:00", "2024-02-13 00:00"});
  CHECK(next_times("0 0 */2 * fri", "UTC", "2024-02-01 00:00", 2) == Times{"2024-02-09 00:00", "2024-02-23 00:00"});
  CHECK(next_times("0 0 29 2 */7", "UTC", "2088-03-01 00:00", 1) == Times{"2128-02-29 00:00"});
}

TEST_CASE("a range of hours starts on time on the morning after the clocks change") {
  CHECK(next_times("0 7-21 * * *", "Europe/Paris", "2023-10-28 19:00", 1) == Times{"2023-10-29 06:00"});
}

TEST_CASE("a daily time comes exactly once on both days when the clocks change") {
  CHECK(next_times("30 2 * * *", "Europe/Paris", "2023-03-25 00:00", 3) ==
        Times{"2023-03-25 01:30", "2023-03-26 01:00", "2023-03-27 00:30"});
  CHECK(next_times("30 2 * * *", "Europe/Paris", "2023-10-28 00:00", 3) ==
        Times{"2023-10-28 00:30", "2023-10-29 00:30", "2023-10-30 01:30"});
  CHECK(next_times("30 2 * * *", "Europe/Paris", "2023-10-29 01:10", 1) == Times{"2023-10-30 01:30"});
  CHECK(next_times("@daily", "America/Santiago", "2023-09-02 12:00", 2) ==
        Times{"2023-09-03 04:00", "2023-09-04 03:00"});
}

TEST_CASE("a line for every hour keeps its rhythm when the clocks change") {
  CHECK(next_times("30 * * * *", "Europe/Paris", "2023-03-26 00:00", 3) ==
        Times{"2023-03-26 00:30", "2023-03-26 01:30", "2023-03-26 02:30"});
  CHECK(next_times("30 * * * *", "Europe/Paris", "2023-10-29 00:00", 3) ==
        Times{"2023-10-29 00:30", "2023-10-29 01:30", "2023-10-29 02:30"});
}

TEST_CASE("days are judged by their dates in the zone") {
  const Date holiday = date_of(at("2024-01-02 00:00"));
  const auto next = Cron::parse("0 6 * * *")->next(at("2024-01-01 00:00"), *locate_zone("Asia/Tokyo"), [&](Date date) {
    return date != holiday;
  });
  CHECK(text_of(next.value()) == "2024-01-02 21:00");
}

struct RandomField {
  RandomField(int first, int last, bool is_star) : is_star(is_star) {
    std::vector<std::string> items;
    for (int left = is_star ? 1 : 1 + below(3); left > 0; --left) {
      const int low = is_star ? first : first + below(below(2) == 0 ? 4 : last - first + 1);
      const int high = is_star ? last : one_of({low, low + below(last - low + 1)});
      const int step = one_of({1, 1, 1, 2, 5});
      for (int value = low; value <= high; value += step) values.insert(value);
      items.push_back(fmt::format("{}/{}", is_star ? "*" : fmt::format("{}-{}", low, high), step));
    }
    text = fmt::format("{}", fmt::join(items, ","));
  }

  bool has(auto value) const { return values.contains(static_cast<int>(value)); }

  bool is_star;
  std::set<int> values;
  std::string text;
};

TEST_CASE("cron agrees with a walk through the minutes around a change of the clocks") {
  for (int round = 0; round < 300; ++round) {
    const RandomField minute(0, 59, below(4) == 0);
    const RandomField hour(0, 23, below(3) == 0);
    const RandomField day_of_month(1, 31, below(4) > 0);
    const RandomField day_of_week(0, 6, below(4) > 0);
    const auto is_named = [&](local_seconds wall) {
      const local_days day = floor<days>(wall);
      const bool of_month = day_of_month.has(unsigned{year_month_day(day).day()});
      const bool of_week = day_of_week.has(weekday(day).c_encoding());
      return minute.has((wall - day) % 1h / 1min) && hour.has((wall - day) / 1h) &&
             (day_of_month.is_star || day_of_week.is_star ? of_month && of_week : of_month || of_week);
    };
    const time_zone& zone = *locate_zone(
        one_of({"Europe/Paris", "America/New_York", "America/Santiago", "America/Havana", "Australia/Lord_Howe"}));
    const sys_seconds change = zone.get_info(sys_days(2020y / 1 / 1) + days(below(3000))).end;
    const sys_seconds first = change - 24h - minutes(below(60));
    const sys_seconds last = change + 48h;

    std::vector<Timestamp> expected;
    local_seconds latest = zone.to_local(first);
    for (sys_seconds moment = first + 1min; moment <= last; moment += 1min) {
      const local_seconds wall = zone.to_local(moment);
      bool is_passed = false;
      while (latest < wall) is_passed |= is_named(latest += 1min);
      if (hour.values.size() == 24 ? is_named(wall) : is_passed) expected.push_back(timestamp_of(moment));
    }

    const std::string line = fmt::format("{} {} {} * {}", minute.text, hour.text, day_of_month.text, day_of_week.text);
    const Cron cron = Cron::parse(line).value();
    for (int probe = 0; probe < 100; ++probe) {
      const Timestamp after = probe % 2 == 0
                                  ? timestamp_of(first + seconds(below((last - first).count())))
                                  : timestamp_of(change + minutes(below(140) - 70)) + microseconds(one_of({-1, 0, 1}));
      const auto next = std::ranges::upper_bound(expected, after);
      CAPTURE(line, zone.name(), text_of(after));
      REQUIRE(cron.next(after, zone, {}, timestamp_of(last)) ==
              (next == expected.end() ? std::nullopt : std::optional(*next)));
    }
  }
}

}  // namespace
}  // namespace bwchain
