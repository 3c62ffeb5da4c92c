#include "compiler/program/cell.h"

#include <catch2/catch_test_macros.hpp>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

std::string cell_as(std::string_view text, Type type) {
  Arena arena;
  const Outcome<Datum> value = read_cell(text, type, arena);
  return value ? printed(*value, type) : value.error();
}

TEST_CASE("a blank cell is initial") {
  for (const Type type : {bool_type, record_mode_type, int_type, decimal_type, float_type, date_type, time_type,
                          timestamp_type, Type::numc(4), Type::fixed(5, 2), Type::chars(3)}) {
    CHECK(cell_as("        ", type) == printed(Datum(), type));
  }
}

TEST_CASE("a cell is never rounded or cut") {
  CHECK(cell_as(" 2.04 ", Type::fixed(15, 2)) == "2.04");
  CHECK(cell_as("2.0400", Type::fixed(15, 2)) == "2.04");
  CHECK(cell_as("2186.625", Type::fixed(15, 2)) == "`2186.625` has more decimal places than dec(15,2)");
  CHECK(cell_as("1000", Type::fixed(5, 2)) == "`1000` does not fit dec(5,2)");
  CHECK(cell_as("2.50", decimal_type) == "2.50");
  CHECK(cell_as("2.0", int_type) == "2");
  CHECK(cell_as("2.5", int_type) == "`2.5` is not a whole number");
  CHECK(cell_as("-9223372036854775808", int_type) == "-9223372036854775808");
  CHECK(cell_as("9223372036854775808", int_type) == "`9223372036854775808` does not fit int");
  CHECK(cell_as("-0", float_type) == "0");
}

TEST_CASE("codes keep their leading zeros") {
  CHECK(cell_as("0870", Type::chars(4)) == "0870");
  CHECK(cell_as("20802", Type::chars(10, 10)) == "0000020802");
  CHECK(cell_as("0000012", Type::numc(3)) == "012");
  CHECK(cell_as("1234", Type::numc(3)) == "`1234` has more digits than numc(3)");
  CHECK(cell_as("-1", Type::numc(3)) == "`-1` is not a numc(3), which holds only digits");
}

TEST_CASE("bools and record modes take only their own spellings") {
  for (const char* cell : {"X", "x", "TRUE", "1"}) CHECK(cell_as(cell, bool_type) == "true");
  for (const char* cell : {"False", "0"}) CHECK(cell_as(cell, bool_type) == "false");
  CHECK(cell_as("maybe", bool_type).starts_with("`maybe` is not a bool"));
  for (const char* cell : {"N", "X", "R", "D", "A"}) CHECK(cell_as(cell, record_mode_type) == cell);
  CHECK(cell_as("Y", record_mode_type).starts_with("`Y` is not a record mode"));
}

TEST_CASE("a cell ends where its view does") {
  CHECK(cell_as(std::string_view("12345").substr(0, 2), int_type) == "12");
  CHECK(cell_as(std::string_view("2026-03-021").substr(0, 10), date_type) == "2026-03-02");
}

}  // namespace
}  // namespace bwchain
