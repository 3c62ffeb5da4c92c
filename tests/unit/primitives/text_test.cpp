#include "stdlib/primitives/text.h"

#include <catch2/catch_test_macros.hpp>

#include <numeric>
#include <span>
#include <sstream>

#include "stdlib/primitives/pattern.h"
#include "stdlib/primitives/text_edit.h"
#include "tests/unit/primitives/seeded_choice.h"

namespace bwchain {
namespace {

using Characters = std::vector<std::string>;

Characters any_text(const Characters& alphabet, int longest = 50) {
  Characters text(below(longest + 1));
  for (std::string& character : text) character = alphabet[below(alphabet.size())];
  return text;
}

std::string joined(std::span<const std::string> characters) {
  return std::accumulate(characters.begin(), characters.end(), std::string());
}

/// A copy followed by slack, as in a kernel, whose bytes would show if they were taken for text.
std::string_view with_slack(Arena& arena, std::string_view text) {
  std::string padded(text);
  while (padded.size() < text.size() + buffer_slack) padded += "  aZä";
  return arena.copy(padded).substr(0, text.size());
}

bool is_like_by_definition(std::span<const std::string> text, std::span<const std::string> pattern) {
  if (pattern.empty()) return text.empty();
  if (pattern[0] == "*") {
    return is_like_by_definition(text, pattern.subspan(1)) ||
           (!text.empty() && is_like_by_definition(text.subspan(1), pattern));
  }
  const std::size_t escaped = pattern[0] == "#" && pattern.size() > 1;
  return !text.empty() && (pattern[0] == "+" || pattern[escaped] == text[0]) &&
         is_like_by_definition(text.subspan(1), pattern.subspan(1 + escaped));
}

TEST_CASE("text is counted and cut by characters") {
  for (int i = 0; i < 300; ++i) {
    const Characters characters = any_text(one_of({Characters{"a", "b"}, Characters{"a", "b", "c", "ö", "東", "𠮷"}}));
    const std::string text = joined(characters);
    CAPTURE(text);
    REQUIRE(character_count(text) == characters.size());
    for (std::size_t count = 0; count <= characters.size() + 2; ++count) {
      const std::size_t kept = std::min(count, characters.size());
      REQUIRE(first_characters(text, count) == joined(std::span(characters).first(kept)));
      REQUIRE(last_characters(text, count) == joined(std::span(characters).last(kept)));
    }
  }
}

TEST_CASE("one odd byte is seen at every place of every length") {
  for (std::size_t size = 1; size <= 50; ++size) {
    const std::string digits(size, '7');
    REQUIRE((is_digits(digits) && is_ascii(digits) && check_characteristic_value(digits, false)));
    for (std::size_t place = 0; place < size; ++place) {
      CAPTURE(size, place);
      const auto with = [&](char byte) { return std::string(digits).replace(place, 1, 1, byte); };
      REQUIRE_FALSE((is_digits(with('/')) || is_digits(with(':')) || is_ascii(with('\xC3'))));
      REQUIRE_FALSE((check_characteristic_value(with('z'), false) || check_characteristic_value(with('\x7F'), true)));
    }
  }
}

TEST_CASE("upper, lower and condense agree with the standard library on ASCII") {
  for (int i = 0; i < 300; ++i) {
    Arena arena;
    const std::string plain = joined(any_text({" ", " ", " ", "a", "z", "A", "Z", "@", "[", "`", "{"}, 80));
    std::string in_upper_case;
    std::string in_lower_case;
    for (const char letter : plain) {
      in_upper_case += static_cast<char>(std::toupper(letter));
      in_lower_case += static_cast<char>(std::tolower(letter));
    }
    std::string words;
    std::istringstream stream(plain);
    for (std::string word; stream >> word;) words += (words.empty() ? "" : " ") + word;

    const std::string_view text = with_slack(arena, plain);
    CAPTURE(text);
    REQUIRE(upper(arena, text) == in_upper_case);
    REQUIRE(lower(arena, text) == in_lower_case);
    REQUIRE(condense(arena, text) == words);
  }
}

TEST_CASE("case maps one character to one") {
  Arena arena;
  CHECK(upper(arena, with_slack(arena, "Größe łódź 東京 ɐɐɐ")) == "GRÖßE ŁÓDŹ 東京 ⱯⱯⱯ");
  CHECK(lower(arena, with_slack(arena, "ÉCOLE ΑΘΗΝΑ")) == "école αθηνα");
  CHECK(upper(arena, with_slack(arena, "a\xFF\xC3")) == "A\xFF\xC3");
}

TEST_CASE("text that needs no change is not copied") {
  Arena arena;
  const std::string_view text = with_slack(arena, "A TEXT OF MORE THAN ONE BLOCK");
  CHECK(upper(arena, text).data() == text.data());
  CHECK(condense(arena, text).data() == text.data());
  CHECK(replace(arena, text, "x", "y")->data() == text.data());
}

TEST_CASE("like agrees with its definition") {
  for (int i = 0; i < 5000; ++i) {
    const Characters text = any_text({"a", "a", "ö", "ä", "*", "#"}, 6);
    const Characters pattern = any_text({"a", "ö", "*", "*", "+", "#"}, 6);
    CAPTURE(text, pattern);
    REQUIRE(is_like(joined(text), joined(pattern)) == is_like_by_definition(text, pattern));
  }
  CHECK_FALSE(is_like("abc", "A*"));
  CHECK_FALSE(is_like(std::string(5000, 'a'), joined(Characters(50, "*a")) + "b"));
}

TEST_CASE("ALPHA pads digits and nothing else") {
  Arena arena;
  for (const char* digits : {"1234", " 1234 ", "000000001234"}) CHECK(alpha_in(arena, digits, 8) == "00001234");
  for (const char* other : {"ABCD", "12 34", "-12", "1.5", "00A1", ""}) {
    CHECK(alpha_in(arena, other, 8) == other);
    CHECK(alpha_out(other) == other);
  }
  CHECK(alpha_in(arena, "7", 40) == std::string(39, '0') + "7");
  CHECK(alpha_out("001230") == "1230");
  CHECK(alpha_out("0000") == "0");
}

TEST_CASE("what a characteristic refuses") {
  for (const char* good : {"", "A#", "##", "A!", "GRÖßE 東京"}) CHECK(check_characteristic_value(good, false));
  for (const char* bad : {"#", "!A", "A\tB", "A\u0085"}) CHECK_FALSE(check_characteristic_value(bad, true));
  CHECK(check_characteristic_value("Müller", true));
  CHECK(check_characteristic_value("MüLLER", false).error() == "`MüLLER` has lower-case letters");
  CHECK(check_characteristic_value("AB\tC", false).error() == "the value has the control character U+0009 after `AB`");

  Arena arena;
  CHECK(strip_invalid(arena, "\t!!Kö\u0085ln!\n") == "Köln!");
  CHECK(strip_invalid(arena, "!#\r").empty());
}

TEST_CASE("replacing does not look at what it put in") {
  Arena arena;
  CHECK(replace(arena, "aaaaa", "aa", "aaa") == "aaaaaaa");
  CHECK(replace(arena, "ö-ö-ö", "ö", "", 2) == "--ö");
  CHECK(replace(arena, "abc", "", "x") == "abc");
  CHECK_FALSE(replace(arena, std::string(100'000, 'a'), "a", std::string(100'000, 'b')));
}

TEST_CASE("regular expressions") {
  Arena arena;
  CHECK(matches("Köln", "^K.ln$") == true);
  CHECK(matches(std::string_view(), "^$") == true);
  CHECK(regex_extract("a12b", R"(\d+)") == "12");
  CHECK(regex_extract("ab", "a(x)?b") == "");
  CHECK(regex_replace(arena, "ABC \t", R"(\s+$)", "") == "ABC");
  CHECK(matches("a", "(a").error() == "`(a` is not a regular expression: missing ): (a");
  CHECK_FALSE(regex_replace(arena, "a", "a", R"(\1)"));
  for (int i = 0; i < 200; ++i) REQUIRE(matches("40", fmt::format("^{}$", i % 50)) == (i % 50 == 40));
}

}  // namespace
}  // namespace bwchain
