#include <catch2/catch_test_macros.hpp>

#include "tests/unit/syntax/parsed.h"

namespace bwchain {
namespace {

TEST_CASE("a line goes on inside brackets") {
  CHECK(value("f(\na\n+ t[\n1\n] # why\n)") == "f((+ a (lookup t 1)))");
  CHECK(mistakes("function f(t: table {\na: int\nb: int\n}\n) -> int { }").empty());
}

TEST_CASE("a line goes on after a comma, an operator and the words that ask for more") {
  CHECK(statements("load a,\n\n# why\nmode: full") == "command load a, mode:full");
  CHECK(statements("x =\na +\nb ==\nc and\nnot\nd") == "assignment = x (and (== (+ a b) c) (not d))");
  CHECK(value("if a then\nb else\nc") == "(if a b c)");
  CHECK(statements("select\na union all\nselect b") == "select <select a union select b>");
}

TEST_CASE("a line ends after div and mod, which may be names") {
  CHECK(statements("x = div\ny = mod\nskip") == "assignment = x div; assignment = y mod; command skip");
  CHECK(mistakes("x = a div\n2") == "1:unexpected 2:unexpected");
}

TEST_CASE("a line goes on before and, or, then, else and where") {
  CHECK(value("if a\nand b\nor c\nthen 1\nelse 2") == "(if (or (and a b) c) 1 2)");
  CHECK(statements("if a { }\nelse { skip }") == "if a {} else {command skip}");
  CHECK(statements("delete t\nwhere a") == "command delete t where a");
  CHECK(statements("delete t\nwhere = 1") == "command delete t; assignment = where 1");
  CHECK(statements("match a {\n1 => if b { }\nelse => skip\n}") == "match a {arm 1 {if b {}}; arm {command skip}}");
}

TEST_CASE("a select goes on before its clauses, and nothing else does") {
  CHECK(
      statements("select a\nfrom t\njoin u\non x\nleft join v on y\nwhere p\ngroup by a\nhaving q\nunion all\n"
                 "select 1\norder by a\nlimit 1") ==
      "select <select a from t join u on x left join v on y where p group a having q union select 1 order a limit 1>");
  CHECK(statements("select a\ngroup { }") == "select <select a>; command group {}");
  CHECK(mistakes("print a\nfrom t") == "2:unexpected");
  CHECK(mistakes("for r in select a from t { }\nlimit 1") == "2:unexpected");
}

TEST_CASE("a line ends before an operator or a bracket") {
  CHECK(mistakes("x = a\n+ b") == "2:unexpected");
  CHECK(mistakes("x = f\n(b)") == "2:unexpected");
}

TEST_CASE("a byte order mark, CRLF and empty statements change nothing") {
  CHECK(statements("\uFEFF\r\n;insert t { # why\r\n| a |\r\n| 1 |\r\n};;\r\nprint 1 +\r\n2\r\n") ==
        "command insert t |1x1|; command print (+ 1 2)");
  CHECK(Parsed("").script);
  CHECK(Parsed("\uFEFF# nothing").script);
}

}  // namespace
}  // namespace bwchain
