#include "stdlib/primitives/cells.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace bwchain {
namespace {

using Catch::Matchers::ContainsSubstring;
using enum DecimalMark;

template <typename T>
std::string text_of(const Outcome<T>& outcome, void (*print)(std::string&, T)) {
  if (!outcome) return outcome.error();
  std::string text;
  print(text, *outcome);
  return text;
}

std::string number(std::string_view cell, DecimalMark mark = point) {
  return text_of(parse_decimal(cell, mark), print_decimal);
}

std::string date(std::string_view cell, DateOrder order = DateOrder::unknown) {
  return text_of(parse_date(cell, order), print_date);
}

TEST_CASE("numbers are read in every usual spelling") {
  CHECK(number("123.00-") == "-123.00");
  CHECK(number("(1,234.50)") == "-1234.50");
  CHECK(number("+.5") == "0.5");
  CHECK(number("1'234'567.8") == "1234567.8");
  CHECK(number("1.5E3") == "1500");
  CHECK(number("-1.000,00", comma) == "-1000.00");
  CHECK(number("1.000", comma) == "1000");
  CHECK(number("1 234,56", comma) == "1234.56");
  CHECK(number("1\u00a0234,56", comma) == "1234.56");
  CHECK(number("1,5E+01", comma) == "15");
  CHECK(number("0e999999999") == "0");
}

TEST_CASE("what is no number is refused, and shown") {
  for (const char* cell : {"-", ".", "1.2.3", "--1", "-1-", "1e", "1 23", "1,234 567", "NaN", "inf", "0x10", "(1"}) {
    CHECK(number(cell) == fmt::format("`{}` is not a number", cell));
  }
  CHECK(number("12.34", comma) == "`12.34` is not a number with a decimal comma");
  CHECK(number("1234,567") == "`1234,567` is not a number with a decimal point");
  CHECK_THAT(number("1.234", unknown), ContainsSubstring("a decimal point or a decimal comma"));
  CHECK_THAT(number("1e38"), ContainsSubstring("more than 38 digits"));
  CHECK_THAT(parse_real("1e999", point).error(), ContainsSubstring("range of a float"));
  CHECK(parse_real("1,7789999999999999E+01", comma) == 17.79);
}

TEST_CASE("a number proves a decimal mark only if the other would not do") {
  for (const char* cell : {"12,5", "0,000", "1.234,5", "1.234.567", "1234,567", "1 234,567", "1,234E+01"}) {
    CHECK(proven_decimal_mark(cell) == comma);
  }
  for (const char* cell : {"12.5", "0.125", "1,234,567", "012.345"}) CHECK(proven_decimal_mark(cell) == point);
  for (const char* cell : {"", "12", "1.234", "-1,234", "123.000-", "1 234", "a,b"}) {
    CHECK(proven_decimal_mark(cell) == unknown);
  }
}

TEST_CASE("dates are read in every usual spelling") {
  for (const char* cell : {"20260302", "2026-03-02", "2026/03/02", "02.03.2026", "2.3.2026", "2026-03-02 00:00:00",
                           "2026-03-02T00:00:00.000Z", "02.03.2026 0:00", "20260302000000"}) {
    CHECK(date(cell) == "2026-03-02");
  }
  for (const char* cell : {"00000000", "00.00.0000", "0000-00-00", "0"}) CHECK(date(cell).empty());
  CHECK(date("99991231") == "9999-12-31");
  CHECK_THAT(date("20260230"), ContainsSubstring("no day 30 in month 2 of 2026"));
  CHECK_THAT(date("2026-03-02 10:00"), ContainsSubstring("time of day"));
  CHECK_THAT(date("02.03.26"), ContainsSubstring("`02.03.26` is not a date"));
}

TEST_CASE("a slashed date needs an order, unless it shows its own") {
  CHECK(date("02/03/2026", DateOrder::day_first) == "2026-03-02");
  CHECK(date("02/03/2026", DateOrder::month_first) == "2026-02-03");
  CHECK(date("12/25/2026") == "2026-12-25");
  CHECK(date("03/03/2026") == "2026-03-03");
  CHECK_THAT(date("02/03/2026"), ContainsSubstring("the day or the month first"));
  CHECK_THAT(date("12/25/2026", DateOrder::day_first), ContainsSubstring("month 25"));
}

TEST_CASE("times run up to and including 24:00:00") {
  CHECK(parse_time("240000") == Time::end_of_day);
  CHECK(parse_time("24:00:00") == Time::end_of_day);
  CHECK(parse_time("12:30") == Time{45'000});
  CHECK(parse_time("12:30 AM") == Time{1'800});
  for (const char* cell : {"240001", "12:60", "1230", "12:30:00.5", "13:00 PM"}) CHECK_FALSE(parse_time(cell));
}

TEST_CASE("timestamps are read as UTC") {
  const auto read = [](std::string_view cell) { return parse_timestamp(cell, DateOrder::unknown); };
  const auto after = [&](std::string_view cell) {
    return std::to_underlying(read(cell).value()) - std::to_underlying(read("2026-03-02").value());
  };
  for (const char* cell : {"2026-03-02T10:30:00Z", "2026-03-02 10:30", "20260302103000", "2026-03-02T12:30+02:00",
                           "2026-03-02 05:00:00 -0530", "02.03.2026 10:30:00"}) {
    CHECK(after(cell) == 37'800 * microseconds_per_second);
  }
  CHECK(after("20260302000000.1234567") == 123'456);
  CHECK(after("2026-03-02T00:00:00.5") == 500'000);
  CHECK(read("00000000000000") == Timestamp::initial);
  for (const char* cell : {"0001-01-01T00:00+01:00", "9999-12-31T24:00", "2026-03-02T", "2026-03-02 10:30 CET"}) {
    CHECK_FALSE(read(cell));
  }
}

TEST_CASE("a shown cell is short and safe for a terminal") {
  CHECK(shown_cell("a\x1b[0m\n\u009b") == R"(`a\u001b[0m\n\u009b`)");
  CHECK(shown_cell("äöü", 3) == "`ä...`");
}

}  // namespace
}  // namespace bwchain
