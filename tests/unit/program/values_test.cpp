#include "compiler/program/values.h"

#include <catch2/catch_test_macros.hpp>

namespace bwchain {
namespace {

/// What `text`, read as `from`, prints as once it is converted, or the cause of the fault.
std::string converted(std::string_view text, Type from, Type to) {
  Arena arena;
  REQUIRE(can_convert(from, to));
  const Outcome<Datum> result =
      convert(convert(Datum::of_text(text), string_type, from, arena).value(), from, to, arena);
  return result ? printed(*result, to) : result.error();
}

TEST_CASE("text must fit a char") {
  CHECK(converted("Größe  ", string_type, Type::chars(5)) == "Größe");
  CHECK(converted("Größen", string_type, Type::chars(5)) == "`Größen` is longer than char(5)");
  CHECK(converted(" a", Type::chars(5), string_type) == " a");
  CHECK(converted("a ", string_type, string_type) == "a ");
  CHECK(converted("-1.5", Type::fixed(5, 2), Type::chars(5)) == "-1.50");
  CHECK(converted("-1.5", Type::fixed(5, 2), Type::chars(4)) == "`-1.50` is longer than char(4)");
}

TEST_CASE("an alpha value is padded to its width") {
  CHECK(converted(" 1234 ", string_type, Type::chars(8, 8)) == "00001234");
  CHECK(converted("", string_type, Type::chars(8, 8)).empty());
  CHECK(converted("0", int_type, Type::chars(4, 4)) == "0000");
  CHECK(converted("00001234", string_type, Type::chars(4, 4)) == "1234");
  CHECK(converted("012345", string_type, Type::chars(4, 4)) == "`012345` is longer than char(4)");
  CHECK(converted("12", string_type, Type::chars(8, 4)) == "0012");
  CHECK(converted("0000123456", string_type, Type::chars(8, 4)) == "123456");
}

TEST_CASE("numbers round half away from zero, and must fit") {
  CHECK(converted("-2.5", decimal_type, int_type) == "-3");
  CHECK(converted("1.005", float_type, Type::fixed(9, 2)) == "1.01");
  CHECK(converted("-0.004", decimal_type, Type::fixed(9, 2)) == "0.00");
  CHECK(converted("9999999.995", decimal_type, Type::fixed(9, 2)) == "9999999.995 does not fit dec(9,2)");
  CHECK(converted("-9999999.995", decimal_type, Type::fixed(9, 2)) == "-9999999.995 does not fit dec(9,2)");
  CHECK(converted("-9223372036854775808", decimal_type, int_type) == "-9223372036854775808");
  CHECK(converted("9223372036854775808", decimal_type, int_type) == "9223372036854775808 does not fit int");
  CHECK(converted("1e300", float_type, decimal_type) == "1e+300 does not fit dec");
  CHECK(converted("0.1", Type::fixed(5, 3), decimal_type) == "0.100");
  CHECK(converted("0.1", Type::fixed(5, 3), float_type) == "0.1");
}

TEST_CASE("a numc holds so many digits and no sign") {
  CHECK(converted("10", int_type, Type::numc(4)) == "0010");
  CHECK(converted("10", Type::numc(4), int_type) == "10");
  CHECK(converted("0", Type::numc(4), string_type) == "0000");
  CHECK(converted("10000", int_type, Type::numc(4)) == "10000 does not fit numc(4)");
  CHECK(converted("-1", int_type, Type::numc(4)) == "-1 does not fit numc(4)");
}

TEST_CASE("dates convert to numbers and timestamps") {
  CHECK(converted("2026-03-02", date_type, int_type) == "20260302");
  CHECK(converted("20260302", Type::numc(8), date_type) == "2026-03-02");
  CHECK(converted("2026-03-02", date_type, Type::numc(6)) == "2026-03-02 does not fit numc(6)");
  CHECK(converted("20260230", int_type, date_type) == "20260230 is not a date in the form YYYYMMDD");
  CHECK(converted("", date_type, Type::numc(8)) == "00000000");
  CHECK(converted("0", int_type, date_type).empty());
  CHECK(converted("", date_type, timestamp_type).empty());
  CHECK(converted("2026-03-02", date_type, timestamp_type) == "2026-03-02T00:00:00Z");
  CHECK(converted("2026-03-02T23:59:59.900000Z", timestamp_type, date_type) == "2026-03-02");
  CHECK(converted("2026-03-02T23:59:59.900000Z", timestamp_type, time_type) == "23:59:59");
}

TEST_CASE("switches and record modes convert to text alone") {
  CHECK(converted("X", bool_type, string_type) == "true");
  CHECK(converted("R", record_mode_type, Type::chars(1)) == "R");
  CHECK(converted("", record_mode_type, Type::chars(1)).empty());
  CHECK_FALSE(can_convert(bool_type, int_type));
  CHECK_FALSE(can_convert(date_type, decimal_type));
  CHECK_FALSE(can_convert(time_type, timestamp_type));
}

TEST_CASE("values are ordered, and all zeros is initial") {
  CHECK(compare(Datum::of_text("z"), Datum::of_text("ä"), string_type) < 0);
  CHECK(compare(Datum::of_decimal({150, 2}), Datum::of_decimal({15, 1}), decimal_type) == 0);
  CHECK(compare(Datum::of_real(-1), Datum::of_real(-2), float_type) > 0);
  CHECK(compare(Datum::of_number(-1), Datum::of_number(1), int_type) < 0);
  for (const Type type : {string_type, float_type, decimal_type, date_type}) CHECK(is_initial({}, type));
  CHECK(is_initial(Datum::of_text(""), string_type));
  CHECK_FALSE(is_initial(Datum::of_real(0.5), float_type));
}

}  // namespace
}  // namespace bwchain
