#include "compiler/source/diagnostics.h"

#include <catch2/catch_test_macros.hpp>
#include <rapidcheck.h>

#include <algorithm>

namespace bwchain {
namespace {

constexpr Mistake wrong{"wrong", "`{}` is wrong"};

Span find(const SourceFile& file, std::string_view text) {
  const auto begin = static_cast<std::uint32_t>(file.text().find(text));
  return {&file, begin, static_cast<std::uint32_t>(begin + text.size())};
}

std::string rendered(const std::string& text, std::string_view marked) {
  const SourceFile file("a.chain", ".", text);
  Diagnostics diagnostics;
  diagnostics.report(find(file, marked), wrong, "it");
  return diagnostics.render(false);
}

TEST_CASE("positions count characters, and skip a byte order mark and CRLF") {
  const SourceFile file("a.chain", ".", "\uFEFFgröße x\r\nnext");
  CHECK(file.position(find(file, "x").begin).column == 7);
  CHECK(file.position(0).column == 1);
  CHECK(file.line(1) == "größe x");
  CHECK(file.line(2) == "next");
  CHECK(file.line(3).empty());
  CHECK(find(file, "next").place() == "a.chain:2");
  CHECK(Span{}.place().empty());
}

TEST_CASE("a diagnostic shows its place, then its notes, then its cures") {
  const SourceFile file("a.chain", ".", "first\nprint amuont\n");
  Diagnostics diagnostics;
  diagnostics.report(find(file, "amuont"), wrong, "amuont")
      .suggest("amuont", {"account", "amount"})
      .note("see here", find(file, "first"))
      .note("one\ntwo");
  CHECK(diagnostics.render(false) ==
        "a.chain:2:7: error: `amuont` is wrong [wrong]\n"
        "    2 | print amuont\n"
        "      |       ^^^^^^\n"
        "a.chain:1:1: note: see here\n"
        "    1 | first\n"
        "      | ^^^^^\n"
        "note: one\n"
        "      two\n"
        "help: did you mean `amount`?\n");
  CHECK(diagnostics.render(true).contains("\x1b["));
}

TEST_CASE("carets stand under their text") {
  CHECK(rendered("\ta\tb", "b").ends_with("|     a    b\n      |          ^\n"));
  CHECK(rendered("ü 東京 b", "東京").ends_with("| ü 東京 b\n      |   ^^^^\n"));
  CHECK(rendered("a bc\ndef", "bc\nde").ends_with("| a bc\n      |   ^^\n"));
  CHECK(rendered("ab\r\n", "\n").ends_with("| ab\n      |   ^\n"));
}

TEST_CASE("a very long line is shown around the span") {
  const std::string text = rendered(std::string(5000, 'a') + "HERE" + std::string(5000, 'b'), "HERE");
  CHECK(text.contains("| ..." + std::string(40, 'a') + "HERE" + std::string(116, 'b') + "...\n"));
  CHECK(text.ends_with("| " + std::string(43, ' ') + "^^^^\n"));
}

TEST_CASE("no control byte reaches the terminal") {
  CHECK(rc::check([](const std::string& text, std::uint8_t begin, std::uint8_t size) {
    const SourceFile file(text, ".", text);
    const std::uint32_t first = begin % (text.size() + 1);
    Diagnostics diagnostics;
    diagnostics.report({&file, first, std::min<std::uint32_t>(first + size, text.size())}, wrong, text).cure(text);
    const auto control = [](unsigned char byte) { return byte != '\n' && (byte < 0x20 || byte == 0x7F); };
    RC_ASSERT(std::ranges::none_of(diagnostics.render(false), control));
  }));
}

TEST_CASE("diagnostics are sorted, none twice, and at most 50") {
  const SourceFile file("a.chain", ".", std::string(60, '\n'));
  Diagnostics diagnostics;
  for (std::uint32_t line = 60; line > 0; --line) {
    diagnostics.report({&file, line - 1, line}, wrong, line);
    diagnostics.report({&file, line - 1, line}, wrong, line);
  }
  const std::string text = diagnostics.render(false);
  CHECK(text.starts_with("a.chain:1:1"));
  CHECK(text.find("`7`") == text.rfind("`7`"));
  CHECK(text.contains("`50`"));
  CHECK_FALSE(text.contains("`51`"));
  CHECK(text.ends_with("... and 10 more\n"));
}

TEST_CASE("a diagnostic without a file is one line") {
  Diagnostics diagnostics;
  diagnostics.report({}, wrong, "it");
  CHECK(diagnostics.render(false) == "error: `it` is wrong [wrong]\n");
}

TEST_CASE("closest finds slips and nothing else") {
  CHECK(closest("rnu", {"load", "run"}) == "run");
  CHECK(closest("ORDERS", {"order", "orders"}) == "orders");
  CHECK(closest("matl_grp", {"material", "matl_group"}) == "matl_group");
  CHECK(closest("cat", {"car", "cap"}) == "car");
  CHECK_FALSE(closest("x", {"y"}));
  CHECK_FALSE(closest("amount", {"amount", "quantity"}));
  CHECK_FALSE(closest("amount", {}));
}

}  // namespace
}  // namespace bwchain
