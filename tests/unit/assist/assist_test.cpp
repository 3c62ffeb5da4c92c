#include "compiler/assist/assist.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "compiler/check/checker.h"
#include "compiler/program/keywords.h"
#include "compiler/syntax/token.h"

namespace bwchain {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view script = R"(import std.calendar
characteristic material: char(18) { matl_group: char(9) }
datasource items { from = push(); delta = new; vbeln: char(10); `/BIC/ZNET`: int }
# One row for each order.
datastore orders {
  key doc: char(10)
  material
  net: int  # in euros
}
view totals = select material, sum(net) as total from orders group by material
transformation items -> orders { doc = vbeln }
dtp to_orders: items -> orders
# With tax.
function gross(net: dec, rate: dec = 0.19) -> dec { return net * (1 + rate) }
)";

const Program& program() {
  static Program checked;
  if (checked.files.empty()) {
    Diagnostics diagnostics;
    Checker(checked, diagnostics, {}).check_text("sales.chain", ".", std::string(script));
    REQUIRE(diagnostics.render(false).empty());
  }
  return checked;
}

/// The cursor is at the `$`.
std::string offered(std::string text) {
  const std::size_t cursor = text.find('$');
  text.erase(cursor, 1);
  std::string names;
  for (const Symbol& symbol : complete(program(), text, cursor).candidates)
    names += (names.empty() ? "" : " ") + symbol.name;
  return names;
}

TEST_CASE("completion offers what may stand at the cursor") {
  const std::pair<std::string, std::string> cases[] = {
      {"acti$", "activate"},
      {"activate OR$", "orders"},
      {"select * from orders.$", "changelog inbound requests"},
      {"select * from to_orders.e$", "errors"},
      {"select d$ from orders", "doc day days_in_month dec date"},
      {"select tota$ from totals", "total totals"},
      {"select vb$", "vbeln"},
      {"select o.$ from orders as o", "doc material net"},
      {"select material.matl$ from orders", "matl_group"},
      {"select * from items where `/b$", "`/bic/znet`"},
      {"select * from orders wh$", "when where"},
      {"print required(orders[1]).n$", "net"},
      {"print calm$", "calmonth"},
      {"print gross(1, rate$", "rate"},
      {"run to_orders, $", "mode simulate force fail_after"},
      {"load items, mode: in$", "init init_without_data"},
      {"export orders, to: csv(\"a\", gu$", "guard"},
      {"delete orders where ne$", "net"},
      {"insert orders {\n| doc | m$", "material"},
      {"insert orders {\n| doc |\n| m$", ""},
      {"for row in orders { print \"{row.d$}\" }", "doc"},
      {"print \"ord$\"", ""},
      {"# ord$", ""},
      {"import std.c$", "calendar currency"},
      {"datastore $", ""},
      {"datastore d {\n  sn$", "snapshot"},
      {"datastore d {\n  kind = $\n  key a: int\n}", "standard write_optimized direct"},
      {"datastore d { key a: $ }", "bool char date dec float int numc recordmode string time timestamp material"},
      {"cube c { key w: char(3); a: int currency $", "w a"},
      {"datasource d { from = par$", "parquet"},
      {"dtp d: items -> orders { filter = vb$", "vbeln"},
      {"transformation items -> orders {\n  ma$", "material"},
      {"transformation items -> orders {\n  doc = upper(vb$\ncube c { key a: int }", "vbeln"},
      {"transformation items -> orders { doc = result.n$", "net"},
      {"transformation items -> orders { end routine { for r in package { r.ma$", "material"},
      {"transformation items -> orders { expert routine { emit { d$", "doc"},
      {"function f(zeta: int) -> int { let zero = 0; if true { let zone = 1 }; return z$", "zero zeta"},
      {"function f() -> int { var t: table { key zip: int }; return t[1].$", "zip"},
      {"chain c { step one { }\nstep two after $", "one two failed ended"},
      {"chain c { schedule = [ev$", "every event"},
      {"system erp { table vbap { key a: int } }\npost erp.$", "vbap"},
  };
  for (const auto& [text, names] : cases) {
    CAPTURE(text);
    CHECK(offered(text) == names);
  }
  CHECK(complete(program(), "activate orders", 11).start == 9);
}

TEST_CASE("help comes from the tables and from comments") {
  const auto help = [](std::string_view name) { return help_on(program(), name).value_or("none"); };
  CHECK(help("GROSS") == "function gross(net: dec, rate: dec = 0.19) -> dec\n  With tax.\n");
  CHECK(help("orders.net") == "net: int\n  A field of `orders`.\n  in euros\n");
  CHECK(help("nothing") == "none");
  CHECK_THAT(help("orders"),
             ContainsSubstring("  key doc: char(10)\n") && ContainsSubstring("One row for each order."));
  CHECK_THAT(help("orders.changelog"), ContainsSubstring("recordmode: recordmode"));
  CHECK_THAT(help("least"), ContainsSubstring("`least(7, 3, 5)` gives `3`"));
  CHECK_THAT(help("calmonth"), ContainsSubstring("` gives `") && !ContainsSubstring("import"));
  CHECK_THAT(help("convert_currency"), ContainsSubstring("It needs `import std.currency`."));
  CHECK_THAT(help("rollback"), ContainsSubstring("rollback OBJECT") && ContainsSubstring("`cascade: bool`"));
  CHECK_THAT(help("errors"),
             ContainsSubstring("errors = abort | keep") && ContainsSubstring("errors = abort | stack | hold"));
}

TEST_CASE("each word of the grammar has help") {
  for (auto kind = static_cast<int>(TokenKind::AND); kind <= static_cast<int>(TokenKind::WHERE); ++kind) {
    const std::string_view word = syntax::spelling(static_cast<TokenKind>(kind));
    CAPTURE(word);
    // The checker refuses `abap`.
    CHECK(help_on(program(), word).has_value() == (word != "abap"));
  }
}

TEST_CASE("the checker knows each type and modifier that has help") {
  for (const Keyword& keyword : keywords()) {
    if (keyword.use != Keyword::Use::type && keyword.use != Keyword::Use::modifier) continue;
    Program checked;
    Diagnostics diagnostics;
    const std::string field = (keyword.use == Keyword::Use::type ? "b: " : "b: int ") + std::string(keyword.name);
    Checker(checked, diagnostics, {}).check_text("a", ".", "datastore d { key a: int; " + field + " }");
    CHECK_THAT(diagnostics.render(false), !ContainsSubstring("[unknown-"));
  }
}

TEST_CASE("a text is unfinished while a further line can complete it") {
  for (const char* text : {"cube c {", "print (1", "print 1 +", "print 1 + # more\n", "load a,", "select", "x = [1,\n2",
                           "insert a {\n| b |", "select 1 union all", "if true { print (1"}) {
    CAPTURE(text);
    CHECK(is_unfinished(text));
  }
  for (const char* text : {"", "# {", "print \"{\"", "print 1", "print 1;", "cube c { }\n", "}", "print 1)",
                           "print (\"a", "if true { print (1 }", "\xFF"}) {
    CAPTURE(text);
    CHECK(!is_unfinished(text));
  }
}

}  // namespace
}  // namespace bwchain
