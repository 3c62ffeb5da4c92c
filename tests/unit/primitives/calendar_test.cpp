#include "stdlib/primitives/calendar.h"

#include <catch2/catch_test_macros.hpp>

#include <chrono>

#include "stdlib/primitives/calendar_format.h"
#include "stdlib/primitives/calendar_zone.h"

namespace bwchain {
namespace {

Timestamp moment(CivilDate civil, int hour, int minute) {
  return *add_seconds(midnight_of(*to_date(civil)), hour * 3600 + minute * 60);
}

std::string printed(const Outcome<Timestamp>& timestamp) {
  if (!timestamp) return timestamp.error();
  std::string text;
  print_timestamp(text, *timestamp);
  return text;
}

TEST_CASE("every day agrees with std::chrono") {
  const std::chrono::sys_days first(std::chrono::year(1) / 1 / 1);
  int number = 1;
  for (; number <= std::to_underlying(Date::last); ++number) {
    const std::chrono::year_month_day expected(first + std::chrono::days(number - 1));
    const CivilDate civil = to_civil(Date{number});
    if (std::chrono::year(civil.year) / civil.month / civil.day != expected || to_date(civil) != Date{number}) break;
  }
  CHECK(number == std::to_underlying(Date::last) + 1);
  CHECK(to_yyyymmdd(Date::last) == 9999'12'31);
  CHECK(to_yyyymmdd(Date::unix_epoch) == 1970'01'01);
  CHECK(to_yyyymmdd(Date::year_1000) == 1000'01'01);
}

TEST_CASE("days that do not exist") {
  for (const std::int64_t number : {2023'02'29L, 2100'02'29L, 2024'04'31L, 2024'13'01L, 2024'00'10L, 2024'01'00L, 1'01L,
                                    10000'01'01L, -2024'01'01L, (1L << 32) + 2024'01'01}) {
    CAPTURE(number);
    CHECK_FALSE(from_yyyymmdd(number));
  }
  CHECK_FALSE(to_date({}));
  CHECK(from_yyyymmdd(0) == Date::initial);
}

TEST_CASE("dates and times print in ISO form") {
  std::string text;
  print_date(text, Date::initial);
  print_date(text, Date{1});
  print_time(text.append(" "), Time::end_of_day);
  CHECK(text == "0001-01-01 24:00:00");
  CHECK(printed(Timestamp::initial).empty());
  CHECK(printed(Timestamp{std::to_underlying(moment({2026, 3, 2}, 9, 5)) + 120}) == "2026-03-02T09:05:00.000120Z");
}

TEST_CASE("dates are read and written by a format") {
  const auto read = [](std::string_view text, std::string_view format) {
    return parse_date(text, format).transform(to_yyyymmdd).value_or(-1);
  };
  CHECK(read("12/07/1992", "MM/DD/YYYY") == 1992'12'07);
  CHECK(read(" 2.3.2026 ", "DD.MM.YYYY") == 2026'03'02);
  CHECK(read("2026年03月", "YYYY年MM月") == 2026'03'01);
  CHECK(read("00.00.0000", "DD.MM.YYYY") == 0);
  CHECK(read("", "DD.MM.YYYY") == 0);
  for (const char* wrong : {"30.02.2026", "01.02.26", "01-02-2026", "01.02.2026x", "-1.02.2026", "01."}) {
    CHECK(read(wrong, "DD.MM.YYYY") == -1);
  }
  CHECK(read("2026031", "YYYYMMDD") == -1);
  CHECK(read("01.02", "DD.MM") == -1);

  Arena arena;
  CHECK(format_date(arena, *to_date({987, 3, 2}), "DD.MM.YYYY!") == "02.03.0987!");
  CHECK(format_date(arena, Date::initial, "YYYY").empty());
}

TEST_CASE("zones follow summer time") {
  CHECK(printed(to_wall_clock(moment({2026, 3, 29}, 0, 59), "Europe/Berlin")) == "2026-03-29T01:59:00Z");
  CHECK(printed(to_wall_clock(moment({2026, 3, 29}, 1, 0), "Europe/Berlin")) == "2026-03-29T03:00:00Z");
  CHECK(printed(from_wall_clock(moment({2026, 10, 25}, 2, 30), "Europe/Berlin")) == "2026-10-25T00:30:00Z");
  CHECK(printed(from_wall_clock(moment({2026, 3, 29}, 2, 30), "Europe/Berlin")) ==
        "clocks in Europe/Berlin skip 02:30:00 on 2026-03-29");
  CHECK(to_wall_clock(Timestamp::initial, "Asia/Tokyo") == Timestamp::initial);
  CHECK(from_wall_clock(Timestamp::initial, "Asia/Tokyo") == Timestamp::initial);
  CHECK_FALSE(to_wall_clock(moment({9999, 12, 31}, 23, 0), "Asia/Tokyo"));
  CHECK_FALSE(to_wall_clock(moment({2026, 1, 1}, 0, 0), "Europe/Atlantis"));
}

}  // namespace
}  // namespace bwchain
