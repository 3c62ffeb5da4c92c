#include <catch2/catch_test_macros.hpp>
#include <fmt/core.h>

#include "tests/unit/session/printed_by.h"

namespace bwchain {
namespace {

TEST_CASE("a call with very many arguments is checked") {
  std::string script = "let a = 1\nprint concat(a";
  for (int i = 0; i < 20'000; ++i) script += ", a";
  CHECK_NOTHROW(Session("wide.chain", script + ")", {}));
}

TEST_CASE("nested lookups take time in proportion to their number") {
  std::string value = "1";
  for (int i = 0; i < 40; ++i) value = fmt::format("required(steps[{}]).next", value);
  const std::string steps = "datastore steps { key id: int; next: int }\ninsert steps {\n| id | next |\n| 1 | 1 |\n}\n";
  CHECK(printed_by(steps + "print " + value) == "1\n");
}

TEST_CASE("functions that each need the next are refused before the stack runs out") {
  constexpr int last = 5'000;
  std::string script = fmt::format("function f{}() -> int {{ return 1 }}\n", last);
  for (int i = 0; i < last; ++i) script += fmt::format("function f{}() -> int {{ return f{}() }}\n", i, i + 1);
  CHECK_THROWS_AS(Session("deep.chain", script, {}), ScriptError);
}

}  // namespace
}  // namespace bwchain
