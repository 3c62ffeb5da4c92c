#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <rapidcheck.h>

#include "tests/unit/syntax/parsed.h"

namespace bwchain {
namespace {

/// `text` has one mistake, as `line:id`, and the user is told `words`.
void check_refusal(const std::string& text, const std::string& mistake, const std::string& words) {
  CAPTURE(text.substr(0, 200));
  CHECK(mistakes(text) == mistake);
  CHECK_THAT(statements(text), Catch::Matchers::ContainsSubstring(words));
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST_CASE("a mismatch is put in a user's words") {
  check_refusal("print f(a, b\nprint 2", "1:unexpected", "expected `)` or `,` but found the end of the line");
  check_refusal("print 1 +", "1:unexpected", "expected a value but found the end of the file");
  check_refusal("print f(a,,b)", "1:unexpected", "expected a value or `)` but found `,`");
  check_refusal("cube 'x' { }", "1:unexpected", "but found a text");
  check_refusal("chain c {\n)\n}", "2:unexpected", "expected a statement but found `)`");
  check_refusal("x =\ny = 2", "2:unexpected", "a line that ends in `=` goes on in the next");
}

TEST_CASE("likely slips come with their cure") {
  check_refusal("if a = 1 { }", "1:unexpected", "write `==`");
  check_refusal("a == 1", "1:unexpected", "write `=`");
  check_refusal("chain c { retries: 1 }", "1:unexpected", "write `name = value`");
  check_refusal("load a, mode = full", "1:unexpected", "`name: value`");
  check_refusal("t[1] = 2", "1:unexpected", "only a name");
  check_refusal("let a = select 1", "1:unexpected", "parentheses");
  check_refusal("select a b", "1:unexpected", "with `as`");
  check_refusal("select from t", "1:unexpected", "name a column");
  check_refusal("if a then b", "1:unexpected", "an `if` statement");
  check_refusal("a = if b { 1 }", "1:unexpected", "an `if` value");
  check_refusal("a = .5", "1:unexpected", "both sides of its point");
  check_refusal("a = 5.", "1:unexpected", "both sides of its point");
  check_refusal("a = 1 < b < 3", "1:unexpected", "join comparisons");
  check_refusal("select distinct a from t", "1:unexpected", "use `group by`");
  check_refusal("select case when a then 1 end from t", "1:unexpected", "there is no `case`");
  check_refusal("select a from t where a is null", "1:unexpected", "`is_initial(value)`");
  check_refusal("select a from t inner join u on a == b", "1:unexpected", "write `join` or `left join`");
  check_refusal("print a in (1, 2)", "1:unexpected", "square brackets");
  check_refusal("print a in (select b from t)", "1:unexpected", "use a `join`");
  check_refusal("chain c { cube x { a: int } }", "1:unexpected", "at the top level");
  check_refusal("print a <> b", "1:stray-character", "write `!=`");
  check_refusal("print a && b", "1:stray-character", "write `and`");
  check_refusal("print a || b || c", "1:stray-character", "write `or`");
  check_refusal("print a\u00A0+ b", "1:stray-character", "no-break space");
  check_refusal("print a\x7F", "1:stray-character", "U+007F");
  check_refusal("datastore x\n{\na: int\n}", "2:brace-on-own-line", "the line above");
  check_refusal("datastor x {\na: int\nb: int\n}", "1:unknown-declaration", "did you mean `datastore`?");
  check_refusal("export x, to csv(1)", "1:unexpected", "expected `:`");
}

TEST_CASE("a reserved word is no name") {
  for (const char* text : {"cube c { in: int }", "cube c { key in }", "let in = 1", "x = in", "x = f(in: 1)"}) {
    check_refusal(text, "1:reserved-word", "backticks: `in`");
  }
  check_refusal("match = 1", "1:reserved-word", "`match` is a reserved word");
  check_refusal("cube c {\na: int\nor: int\n}", "3:reserved-word", "`or` is a reserved word");
}

TEST_CASE("what is left open is shown where it opened") {
  check_refusal("print [1,\n2\nskip", "2:unexpected", "a.chain:1:7: note: this `[` is not closed");
  check_refusal("print 'abc\nskip", "1:unclosed-quote", "a.chain:1:7");
  check_refusal("print `abc", "1:unclosed-quote", "this name");
  check_refusal(R"(print "C:\")", "1:unclosed-quote", "'...'");
  check_refusal("test \"abc {\n  skip\n}", "1:unclosed-quote", "this text");
  check_refusal("chain c {\n  if a {\n    skip\n  skip\n}", "2:unclosed-brace", "never closed");
  check_refusal("chain c {\n  if a\n    skip\n  }\n}", "5:surplus-brace", "a.chain:4:3: note");
}

TEST_CASE("mistakes inside literals") {
  check_refusal(R"(print "\d")", "1:unknown-escape", "'...'");
  for (const char* text : {R"(print "a{3}")", R"(print "{a b}")", R"(print "{a.}")", R"(print "{")"}) {
    check_refusal(text, "1:malformed-placeholder", "'...'");
  }
  check_refusal("insert t {\n| a | b |\n| 1 |\n}", "3:wrong-cell-count", "has 1 cell, but the header has 2");
  check_refusal("insert t {\n| a | A |\n}", "2:duplicate-column", "`a`");
  check_refusal("insert t {\n| a | |\n}", "2:unnamed-column", "no name");
  check_refusal("insert t {\n| a |\n| \"1\" 2 |\n}", "3:malformed-cell", "closing quote");
  check_refusal("insert t {\n| a | b\n| 1 | 1 |\n}", "2:unclosed-row", "ends with `|`");
  check_refusal("var a: char(1.5)", "1:malformed-size", "whole number");
  check_refusal("var a: char(99999999999)", "1:malformed-size", "nine digits");
  check_refusal("skip\n# gr\xF6\xDF", "2:invalid-utf8", "0xF6");
}

TEST_CASE("each mistake gives one message, and there are at most 20") {
  CHECK(mistakes("chain c {\nif a = 1 {\nx = = 2\n} else { }\nskip\nprint )\n}\ncube { }") ==
        "2:unexpected 6:unexpected 8:unexpected");
  CHECK(mistakes("print ); print )") == "1:unexpected");
  CHECK(Parsed(repeated("print )\n", 100)).diagnostics.size() == 20);
}

TEST_CASE("nesting is accepted up to its limits and refused beyond them") {
  CHECK(
      mistakes("print " + repeated("f(", 200) + repeated("if a then b else ", 400) + "1" + repeated(")", 200)).empty());
  CHECK(mistakes("print 1" + repeated(" + 1", 990)).empty());
  CHECK(mistakes("print [" + repeated("if a then 1 else 2, ", 2000) + "]").empty());

  check_refusal("print " + repeated("(", 201) + "1" + repeated(")", 201), "1:too-deep", "200 levels");
  check_refusal("print " + repeated("[", 5000), "1:too-deep", "200 levels");
  check_refusal(repeated("if a {", 201) + repeated("}", 201), "1:too-deep", "200 levels");
  check_refusal("print " + repeated("if ", 401), "1:too-deep", "400 levels");
  for (const std::string& text : {"print " + repeated("-", 1001) + "1", "print " + repeated("not ", 1001) + "a",
                                  "print a" + repeated(" or a", 1001), "print a" + repeated("[1]", 1001),
                                  "a" + repeated(".a", 1001) + " = 1", repeated("if a { } else ", 1001) + "{ }"}) {
    check_refusal(text, "1:too-deep", "1000 levels");
  }
}

TEST_CASE("any text is either parsed or refused with a message") {
  const std::vector<std::string> pieces{"a",      "1",     "\"{a}\"", "'",     "| a |", "|",   "(",     ")",   "[",
                                        "]",      "{ }",   "{",       "}",     ",",     ":",   ";",     "\n",  ".",
                                        "=",      "=>",    "->",      "-",     "*",     "if",  "else",  "not", "in",
                                        "select", "union", "all",     "match", "cube",  "key", "table", "ü",   "\\"};
  const std::vector<std::string> settings{"", "print ", "chain c {", "cube c {", "match a {", "insert t {"};
  for (const std::string& setting : settings) {
    CHECK(rc::check([&] {
      std::string text = setting;
      for (const auto& piece :
           *rc::gen::scale(0.15, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))) {
        text += piece + " ";
      }
      const Parsed parsed(setting.ends_with('{') ? text + "}" : text);
      RC_ASSERT(parsed.script.has_value() == parsed.diagnostics.render(false).empty());
    }));
  }
}

}  // namespace
}  // namespace bwchain
