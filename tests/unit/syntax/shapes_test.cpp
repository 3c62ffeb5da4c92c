#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include <ranges>

#include "tests/unit/syntax/parsed.h"

namespace bwchain {
namespace {

TEST_CASE("operators bind by precedence and group from the left") {
  CHECK(value("a or b and not c == 1 + 2 * -3") == "(or a (and b (not (== c (+ 1 (* 2 (- 3)))))))");
  CHECK(value("a - b - c") == "(- (- a b) c)");
  CHECK(value("a DIV b mod (c / d)") == "(mod (div a b) (/ c d))");
  CHECK(value("a not in [1, 2] and b not like 'x'") == "(and (not (in a 1 2)) (not (like b 'x')))");
  CHECK(value("a not between 1 and 2 and TRUE") == "(and (not (between a 1 2)) true)");
  CHECK(value("1 + if a then b else if c then d else e + 2") == "(+ 1 (if a b (if c d (+ e 2))))");
}

TEST_CASE("calls, lookups and members") {
  CHECK(value("csv(x, from: 1, key: [a, b,],)") == "csv(x from:1 key:[a b])");
  CHECK(value("-customer[k, 2 at d].country") == "(- (lookup customer k 2 at:d).country)");
  CHECK(value("required(t[1]).f") == "required((lookup t 1)).f");
  CHECK(value("(select count(*) from t) + 1") == "(+ <select count(*) from t> 1)");
}

TEST_CASE("names lose their case and their backticks") {
  CHECK(value("[0Material, erp.2LIS_11, `/BIC/Z Region`, GRÖẞE, 東京, `IF`, 1.50]") ==
        "[0material erp.2lis_11 /bic/z region größe 東京 if 1.50]");
}

TEST_CASE("every word that is not reserved is a good name") {
  constexpr std::string_view words =
      "abap after all alpha as asc assume by chain characteristic const cube datasource datastore dedupe desc div dtp "
      "end error expect expert extractor from function group having import infosource join key keyfigure left limit "
      "mod on openhub order parameter routine sort stable start step system table test transformation union view "
      "virtual warehouse when where";
  for (const auto letters : std::views::split(words, ' ')) {
    const std::string_view word(letters);
    CAPTURE(word);
    const Parsed parsed(fmt::format("datastore {0} {{\na\n{0}\n{0}: {0}\nkey {0}\n{0} = {0}\n}}", word));
    REQUIRE(parsed.script);
    const ast::Declaration& store = parsed.script->declarations.at(0);
    REQUIRE(store.fields.size() == 4);
    CHECK(store.fields[1].name.text == word);
    CHECK((store.fields[2].type->name.text == word && !store.fields[2].key));
    CHECK((store.fields[3].name.text == word && store.fields[3].key));
    CHECK(store.settings.at(0).label.text == word);

    CHECK(statements(fmt::format("let {0} = {0}\n{0} = {0}\n{0}.{0} += {0}({0}: {0})", word)) ==
          fmt::format("let {0} {0}; assignment = {0} {0}; assignment += {0}.{0} {0}({0}:{0})", word));
    CHECK(statements(fmt::format("expect {0} where {0} == 1, {0}: {0} {{ }}", word)) ==
          fmt::format("command expect {0} where (== {0} 1), {0}:{0} {{}}", word));
    CHECK(statements(fmt::format("select {0}, {0} as {0} from {0} order by {0} desc\n{0} = 1", word)) ==
          fmt::format("select <select {0} {0}:{0} from {0} order {0} desc>; assignment = {0} 1", word));
  }
}

TEST_CASE("texts") {
  CHECK(value(R"("a\t\"\\{{x}}")") == "'a\t\"\\{x}'");
  CHECK(value(R"('\d{2}#')") == R"('\d{2}#')");
  CHECK(value(R"("{Dir}/{row.`Net Value`}.csv")") == "(text dir '/' row.net value '.csv')");
  CHECK(value(R"("")") == "''");
}

TEST_CASE("queries") {
  CHECK(value("(select 1 + 1)") == "<select (+ 1 1)>");
  CHECK(value("(select *, t.*, a as b from erp.t as t left join csv('f') as c on x join (select 1) as s on y "
              "where p group by a, b having q union all select 2 order by a desc, b asc limit 3)") ==
        "<select * t* b:a from t:erp.t left join c:csv('f') on x join s:<select 1> on y where p group a b having q "
        "union select 2 order a desc b limit 3>");
}

TEST_CASE("commands") {
  CHECK(statements("skip; fail 'why'; emit { }") == "command skip; command fail 'why'; command emit {}");
  CHECK(statements("print -1; exec ['a', 'b']") == "command print (- 1); command exec ['a' 'b']");
  CHECK(statements("expect (a + 1) == 2") == "command expect (== (+ a 1) 2)");
  CHECK(statements("run a -> b.texts, mode: errors") == "command run a b.texts, mode:errors");
  CHECK(statements("append t { a = 1 }") == "command append t {assignment = a 1}");
  CHECK(statements("expect (select a from t) {\n| a |\n}") == "command expect <select a from t> |1x0|");
  CHECK(statements("expect error 'x' { run a }") == "expect_error 'x' {command run a}");
}

TEST_CASE("variables and control flow") {
  CHECK(statements("let t = table { key a: int; b: int }; var u = table { a }; var v: table { a }") ==
        "let t: table/2; var u: table/1; var v: table/1");
  CHECK(statements("var a: int; var b: dec(9,2) = 1; let c = 2") == "var a: int/0; var b: dec/0 1; let c 2");
  CHECK(statements("if a { break } else if b { continue } else { return }") ==
        "if a {break} else {if b {continue} else {return}}");
  CHECK(statements("for i in 1..n { }; while a { return 1 }") == "for_range i 1 n {}; while a {return 1}");
  CHECK(statements("for r in select a from t order by x { }") == "for_each r <select a from t order x> {}");
  CHECK(statements("sort t by a, b desc; dedupe t by a; assume stable a, b.texts") ==
        "sort t by a b desc; dedupe t by a; assume a b.texts");
  CHECK(statements("step s after a or failed(b) when c { }") == "step s (or a failed(b)) where c {}");
}

TEST_CASE("routines") {
  CHECK(statements("a = routine { skip }; b = routine abap('f'); END routine abap('g'); start routine { }") ==
        "routine a {command skip}; routine b, abap('f'); routine end, abap('g'); routine start {}");
}

TEST_CASE("match arms end at commas, semicolons or line ends") {
  const std::string arms = "match x {arm 1 2 {command load a, mode:full}; arm 3 {command skip}; arm {return 0}}";
  CHECK(statements("match x { 1, 2 => load a, mode: full, 3 => { skip }, else => return 0 }") == arms);
  CHECK(statements("match x { 1, 2 => load a, mode: full; 3 => skip; else => return 0; }") == arms);
  CHECK(statements("match x {\n1, 2 => load a, mode: full\n3 =>\nskip\nelse => return 0\n}") == arms);
  CHECK(statements("match x {\n1, 2 => load a,\nmode: full,\n3 => skip,\nelse => return 0,\n}") == arms);
}

TEST_CASE("a table literal keeps its cells as written") {
  const Parsed parsed("insert t {\n | A | `b c` | d |\n\n # why\n | x # y | \" a|\"\"b\" || # note\n}");
  REQUIRE(parsed.script);
  const ast::TableLiteral& table = *parsed.script->statements.at(0).table;
  CHECK(table.columns.at(0).text == "a");
  CHECK(table.columns.at(1).text == "b c");
  const auto& row = table.rows.at(0);
  CHECK((row.at(0).text == "x # y" && row.at(0).span.text() == "x # y" && !row.at(0).quoted));
  CHECK((row.at(1).text == " a|\"b" && row.at(1).quoted));
  CHECK(row.at(2).text.empty());
}

TEST_CASE("declarations") {
  const Parsed parsed(R"(import std.calendar
import "other.chain"
warehouse "{dir}"
parameter dir: path = "."
const limit: int = 3
# Not this.

# Doubles
#   a number.
function twice(a: int, b: dec(9,2) = 1) -> int { return a * 2 }
characteristic material: char(18) alpha { check = true; weight: int time_dependent }
keyfigure net: dec(15,2) currency waerk
datasource items { from = push(); key a: int column "A" references erp.t }
system erp { table t { key a: int }; extractor 2lis { from = (select a from t) } }
view v = select a from t
dtp d: a -> b.texts { mode = full }
transformation a -> b { corresponding }
chain c { overlap = skip }
test "a {b}" { run c }
cube k { }; infosource i { }; virtual w { }; openhub o { }; datastore s { })");
  REQUIRE(parsed.script);
  const auto& all = parsed.script->declarations;
  using enum ast::Declaration::Kind;
  CHECK(std::ranges::equal(
      all, std::array{import,    import,     warehouse,  parameter, constant, function,       characteristic,
                      keyfigure, datasource, system,     view,      dtp,      transformation, chain,
                      test,      cube,       infosource, virtual_,  openhub,  datastore},
      {}, &ast::Declaration::kind));
  CHECK(shape(*all[0].value) == "std.calendar");
  CHECK(shape(*all[1].value) == "'other.chain'");
  CHECK(shape(*all[2].value) == "(text dir)");
  CHECK((all[3].type->name.text == "path" && shape(*all[3].value) == "'.'"));
  CHECK((all[4].name.text == "limit" && shape(*all[4].value) == "3"));
  CHECK(all[5].comment == "Doubles\n  a number.");
  CHECK(all[5].parameters.at(1).type.sizes == std::vector{9, 2});
  CHECK((all[5].parameters.at(1).default_value && all[5].type->name.text == "int" && all[5].body.size() == 1));
  CHECK((all[6].type->alpha && all[6].comment.empty() && shape(all[6].settings.at(0)) == "check:true"));
  CHECK(all[6].span.text() == "characteristic material: char(18) alpha");
  CHECK((all[7].fields.at(0).name.text == "net" && all[7].fields.at(0).modifiers.size() == 2));
  CHECK(shape(all[8].fields.at(0).modifiers.at(1)) == "'A'");
  CHECK(shape(all[8].fields.at(0).modifiers.at(3)) == "erp.t");
  CHECK((all[9].members.at(0).kind == table && all[9].members.at(1).kind == extractor));
  CHECK(shape(*all[10].value) == "<select a from t>");
  CHECK((shape(all[11].route.at(1)) == "b.texts" && shape(all[11].settings.at(0)) == "mode:full"));
  CHECK((all[12].route.size() == 2 && all[12].body.size() == 1));
  CHECK(all[13].body.at(0).kind == ast::Statement::Kind::assignment);
  CHECK(shape(*all[14].value) == "'a {b}'");
}

TEST_CASE("spans are byte offsets") {
  const Parsed parsed("\uFEFFif (größe + 1) * t.ä > 2 { skip }");
  REQUIRE(parsed.script);
  const ast::Statement& statement = parsed.script->statements.at(0);
  CHECK(statement.span.text() == "if (größe + 1) * t.ä > 2");
  const ast::Expression& product = statement.values.at(0).operands.at(0);
  CHECK(product.span.text() == "(größe + 1) * t.ä");
  CHECK(product.text_span.text() == "*");
  CHECK(product.operands.at(1).text_span.text() == "ä");
}

}  // namespace
}  // namespace bwchain
