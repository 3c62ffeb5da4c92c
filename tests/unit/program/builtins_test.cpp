#include "compiler/program/builtins.h"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <set>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

constexpr std::string_view largest_int = "9223372036854775807";
constexpr std::string_view smallest_int = "-9223372036854775808";

/// Calls the first entry of that name, or the first whose subject has that type. A fault's cause follows "fault: ".
std::string call(std::string_view name, const std::vector<std::string_view>& cells, Type subject = {}) {
  const auto entry = std::ranges::find_if(builtins(), [&](const Builtin& each) {
    return each.name == name && (subject == Type{} || each.parameters[0].type == subject);
  });
  REQUIRE(entry != builtins().end());
  Arena constants;
  std::vector<Datum> arguments;
  for (const Builtin::Parameter& parameter : entry->parameters) {
    const std::string_view cell =
        arguments.size() < cells.size() ? cells[arguments.size()] : parameter.default_value.value();
    arguments.push_back(convert(Datum::of_text(constants.copy(cell)), string_type, parameter.type, constants).value());
  }
  Arena scratch;
  std::string cause;
  NativeContext context{&scratch, &cause};
  return entry->native(&context, arguments.data()) ? printed(arguments[0], entry->result) : "fault: " + cause;
}

bool is_fault(const std::string& result) { return result.starts_with("fault: "); }

TEST_CASE("every entry is documented, and those of one name stand together") {
  std::set<std::string_view> names;
  std::string_view previous;
  for (const Builtin& entry : builtins()) {
    CAPTURE(entry.name);
    CHECK((names.insert(entry.name).second || entry.name == previous));
    CHECK((!entry.topic.empty() && entry.summary.ends_with('.') && entry.example.contains(entry.name)));
    CHECK_FALSE((entry.native ? entry.answer : entry.signature).empty());
    previous = entry.name;
  }
}

TEST_CASE("parts of a text stop at its end") {
  CHECK(call("substring", {"東京都港区", "1", "2"}) == "京都");
  CHECK(call("substring", {"abc", largest_int, largest_int}).empty());
  CHECK(call("right", {"Łódź", "9"}) == "Łódź");
  CHECK(call("left", {"abc", "-1"}) == "fault: the length -1 is negative");
  CHECK(call("split", {"a::b::", "::", "1"}) == "b");
  CHECK(call("split", {"a::b::", "::", largest_int}).empty());
  CHECK(is_fault(call("split", {"a", "", "0"})));
  CHECK(call("find", {"abc", "x"}) == "-1");
}

TEST_CASE("padding counts characters, and refuses absurd lengths") {
  CHECK(call("pad_left", {"ö", "3", "·"}) == "··ö");
  CHECK(call("pad_right", {"ö", "3"}) == "ö  ");
  CHECK(call("pad_left", {"abc", "2"}) == "abc");
  CHECK(is_fault(call("pad_left", {"a", "5", "xy"})));
  for (const char* name : {"pad_left", "pad_right", "shift_right", "alpha_in"}) {
    CHECK(call(name, {"1", largest_int}) == "fault: the text would be longer than 64 MiB");
  }
}

TEST_CASE("an integer has at most one sign") {
  for (const char* text : {"9", " -12 ", "+1", "12-"}) CHECK(call("is_integer", {text}) == "true");
  for (const char* text : {"", "-", "-1-", "1.0", "1 2"}) CHECK(call("is_integer", {text}) == "false");
}

TEST_CASE("rounding to places") {
  CHECK(call("round", {"-1250", "-2"}) == "-1300");
  CHECK(call("round", {"2.5", "2"}, decimal_type) == "2.50");
  CHECK(call("round", {"123.5", "38"}, decimal_type) == "123.5");
  CHECK(call("round", {"1.005", "2"}, float_type) == "1.01");
  CHECK(call("round", {"1e300", "2"}, float_type) == "1e+300");
  CHECK(call("ceil", {"1e-300", "2"}, float_type) == "0.01");
  CHECK(call("ceil", {"-0.5"}, float_type) == "0");
  CHECK(call("floor", {"-2.1"}, decimal_type) == "-3");
  CHECK(call("frac", {"-2.75"}) == "-0.75");
  CHECK(is_fault(call("round", {largest_int, "-1"})));
  CHECK(is_fault(call("round", {"1.5", smallest_int}, decimal_type)));
}

TEST_CASE("powers of decimals are exact") {
  CHECK(call("pow", {"2", "100"}) == "1267650600228229401496703205376");
  CHECK(call("pow", {"-1.10", "3"}) == "-1.331");
  CHECK(call("pow", {"2", "-3"}) == "0.125");
  CHECK(call("pow", {"10", "-40"}) == "0." + std::string(39, '0') + "1");
  CHECK(call("pow", {"-1", smallest_int}) == "1");
  CHECK(is_fault(call("pow", {"10", "38"})));
  CHECK(is_fault(call("pow", {"0", "-1"})));
}

TEST_CASE("a result that is no number is a fault") {
  CHECK(is_fault(call("abs", {smallest_int})));
  CHECK(is_fault(call("sqrt", {"-1"})));
  CHECK(is_fault(call("log", {"0"})));
  CHECK(is_fault(call("exp", {"1000"})));
  CHECK(is_fault(call("pow", {"-8", "0.5"}, float_type)));
}

TEST_CASE("the initial date has no parts") {
  for (const char* name : {"year", "month", "day", "weekday", "days_in_month"}) CHECK(call(name, {""}) == "0");
  CHECK(call("add_months", {"", "1"}).empty());
  CHECK(call("make_date", {"0", "0", "0"}).empty());
  CHECK(call("make_timestamp", {"", "12:00:00"}).empty());
}

TEST_CASE("dates and times stay within their range") {
  CHECK(call("weekday", {"2021-12-26"}) == "7");
  CHECK(call("add_months", {"2024-03-31", "-1"}) == "2024-02-29");
  CHECK(call("add_months", {"9999-11-30", "1"}) == "9999-12-30");
  CHECK(call("add_months", {"0001-02-28", "-1"}) == "0001-01-28");
  CHECK(is_fault(call("add_months", {"9999-12-01", "1"})));
  CHECK(is_fault(call("add_months", {"0001-01-31", "-1"})));
  CHECK(is_fault(call("add_months", {"2026-01-01", largest_int})));
  CHECK(is_fault(call("add_seconds", {"2026-01-01T00:00:00Z", smallest_int})));
  CHECK(call("make_date", {"2026", "2", "30"}) == "fault: there is no date 2026-02-30");
  CHECK(call("make_time", {"24", "0"}) == "24:00:00");
  CHECK(call("make_time", {"24", "1"}) == "fault: there is no time 24:01:00");
  CHECK(call("local_time", {"2016-10-30T05:30:00Z", "America/New_York"}) == "01:30:00");
}

}  // namespace
}  // namespace bwchain
