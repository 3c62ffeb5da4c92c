#include <catch2/catch_test_macros.hpp>
#include <fmt/core.h>

#include <cstdlib>

#include "compiler/check/library.h"
#include "tests/unit/session/library_entries.h"
#include "tests/unit/session/printed_by.h"

namespace bwchain {
namespace {

TEST_CASE("each built-in's example gives its answer") {
  for (const Builtin& builtin : builtins()) {
    if (builtin.answer.empty()) continue;
    CAPTURE(builtin.example);
    CHECK(printed_by(fmt::format("print {}", builtin.example)) == fmt::format("{}\n", builtin.answer));
  }
}

TEST_CASE("the examples that need tables or an environment work with them") {
  setenv("ERP_URI", "erp", 1);
  const std::string tables = R"(
    characteristic cost_center: char(4)
    datastore orders { key doc: int; key item: int; cost_center; net_eur: dec(9,2) }
    insert orders {
      | doc | item | cost_center | net_eur |
      | 1   | 1    | EAST        | 1       |
      | 1   | 2    | EAST        | 4.02    |
    }
    insert cost_center.hierarchy {
      | hierarchy | node  | parent |
      | STANDARD  | ALL   |        |
      | STANDARD  | SALES | ALL    |
      | STANDARD  | EAST  | SALES  |
    }
  )";
  const std::map<std::string_view, std::string> answers{
      {"env", "erp"},  {"exists", "true"}, {"required", "4.02"}, {"count", "2"},    {"sum", "5.02"},
      {"min", "1.00"}, {"max", "4.02"},    {"avg", "2.51"},      {"under", "true"}, {"ancestor", "SALES"}};
  for (const Builtin& builtin : builtins()) {
    if (!builtin.answer.empty()) continue;
    CAPTURE(builtin.example);
    const std::string script = fmt::format(
        "{}for row in select {} as answer from orders where item == 2 {{ print row.answer }}", tables, builtin.example);
    CHECK(printed_by(script) == answers.at(builtin.name) + "\n");
  }
}

TEST_CASE("each function of the library has an example that gives its answer") {
  const std::vector<LibraryEntry> entries = library_entries();
  REQUIRE(!entries.empty());
  for (const LibraryEntry& entry : entries) {
    if (!entry.is_function) continue;
    CAPTURE(entry.name, entry.example);
    REQUIRE(entry.example.starts_with(entry.name + "("));
    const std::string_view given =
        entry.part == "sap_currency" ? "insert sap_decimals {\n| currkey | currdec |\n| JPY | 0 |\n}" : "";
    CHECK(printed_by(fmt::format("import std.{}\n{}\nprint {}", entry.part, given, entry.example)) ==
          entry.answer + "\n");
  }
}

TEST_CASE("each part of the library passes the checks of a script, which leave no function out") {
  for (const LibraryScript& script : library_scripts()) {
    CAPTURE(script.name);
    CHECK_NOTHROW(Session(std::string(script.name), std::string(script.text), {}));
  }
}

}  // namespace
}  // namespace bwchain
