#include "stdlib/primitives/decimal.h"

#include <catch2/catch_test_macros.hpp>

#include <cmath>

#include "tests/unit/primitives/schoolbook.h"
#include "tests/unit/primitives/seeded_choice.h"

namespace bwchain {
namespace {

using namespace schoolbook;

struct OnPaper {
  bool negative = false;
  Digits digits;
  int scale = 0;

  Digits at_scale(int wanted) const { return shifted(digits, wanted - scale); }

  Decimal decimal() const {
    Int128 size = 0;
    for (const char digit : digits) size = size * 10 + (digit - '0');
    return {negative ? -size : size, scale};
  }
};

std::string spelt(const OnPaper& number) {
  return fmt::format("{}{}e{}", number.negative && !number.digits.empty() ? "-" : "",
                     number.digits.empty() ? "0" : number.digits, -number.scale);
}

std::string spelt(const Outcome<Decimal>& number) {
  return number ? fmt::format("{}e{}", number->coefficient, -number->scale) : "fault";
}

std::string printed(Decimal number) {
  std::string text;
  print_decimal(text, number);
  return text;
}

/// What a decimal can keep of an exact result.
std::string fitted(OnPaper exact, bool keep_zeros = true) {
  while (exact.digits.size() > 38 || exact.scale > 76) {
    const int dropped = std::max(static_cast<int>(exact.digits.size()) - 38, exact.scale - 76);
    exact = {exact.negative, rounded(exact.digits, dropped), exact.scale - dropped};
  }
  if (exact.scale < 0) return "fault";
  for (; !keep_zeros && exact.scale > 0 && (exact.digits.empty() || exact.digits.back() == '0'); --exact.scale) {
    if (!exact.digits.empty()) exact.digits.pop_back();
  }
  return spelt(exact);
}

/// Favours runs of nines and zeros and the edges of machine words, where carries go wrong.
OnPaper any_number() {
  const std::string alphabet = one_of({"0123456789", "0123456789", "9", "0", "09", "045"});
  Digits digits(1, static_cast<char>('0' + below(10)));
  for (int more = one_of({below(4), below(20), below(38), 37}); more > 0; --more) {
    digits += alphabet[below(alphabet.size())];
  }
  if (below(6) == 0) digits = fmt::format("{}", (Int128{1} << one_of({63, 64, 65, 126, below(126)})) - 1 + below(3));
  return {below(2) == 0, tidy(digits), one_of({0, below(5), below(40), below(77)})};
}

OnPaper exact_sum(const OnPaper& left, const OnPaper& right) {
  const int scale = std::max(left.scale, right.scale);
  const Digits a = left.at_scale(scale);
  const Digits b = right.at_scale(scale);
  if (left.negative == right.negative) return {left.negative, plus(a, b), scale};
  return less(a, b) ? OnPaper{right.negative, minus(b, a), scale} : OnPaper{left.negative, minus(a, b), scale};
}

void for_many_pairs(void (*check)(const OnPaper&, const OnPaper&)) {
  for (int i = 0; i < 3000; ++i) {
    const OnPaper left = any_number();
    const OnPaper right = any_number();
    CAPTURE(spelt(left), spelt(right));
    check(left, right);
  }
}

TEST_CASE("sums, differences and order agree with paper") {
  for_many_pairs([](const OnPaper& a, const OnPaper& b) {
    const OnPaper difference = exact_sum(a, {!b.negative, b.digits, b.scale});
    REQUIRE(spelt(add(a.decimal(), b.decimal())) == fitted(exact_sum(a, b)));
    REQUIRE(spelt(subtract(a.decimal(), b.decimal())) == fitted(difference));
    REQUIRE(compare(a.decimal(), b.decimal()) == (difference.digits.empty() ? 0 : difference.negative ? -1 : 1));
    REQUIRE(digit_count(a.decimal().coefficient) == std::max<int>(a.digits.size(), 1));
  });
}

TEST_CASE("products agree with paper") {
  for_many_pairs([](const OnPaper& a, const OnPaper& b) {
    REQUIRE(spelt(multiply(a.decimal(), b.decimal())) ==
            fitted({a.negative != b.negative, product(a.digits, b.digits), a.scale + b.scale}));
  });
}

TEST_CASE("quotients agree with paper") {
  for_many_pairs([](const OnPaper& a, const OnPaper& b) {
    if (b.digits.empty()) return;
    const Digits quotient = division(a.at_scale(77 + b.scale), b.digits).first;
    REQUIRE(spelt(divide(a.decimal(), b.decimal())) == fitted({a.negative != b.negative, quotient, 77}, false));
  });
}

TEST_CASE("whole quotients and remainders agree with paper") {
  for_many_pairs([](const OnPaper& a, const OnPaper& b) {
    if (b.digits.empty()) return;
    const int scale = std::max(a.scale, b.scale);
    auto [quotient, rest] = division(a.at_scale(scale), b.at_scale(scale));
    if (a.negative && !rest.empty()) {
      quotient = plus(quotient, "1");
      rest = minus(b.at_scale(scale), rest);
    }
    REQUIRE(spelt(whole_quotient(a.decimal(), b.decimal())) == fitted({a.negative != b.negative, quotient, 0}));
    REQUIRE(spelt(remainder(a.decimal(), b.decimal())) == fitted({false, rest, scale}));
  });
}

TEST_CASE("rescaling agrees with paper") {
  for_many_pairs([](const OnPaper& a, const OnPaper& b) {
    const Digits digits = b.scale >= a.scale ? a.at_scale(b.scale) : rounded(a.digits, a.scale - b.scale);
    const auto whole = rescale(a.decimal(), b.scale).transform([](Int128 number) { return Decimal{number}; });
    REQUIRE(spelt(whole) == fitted({a.negative, digits, 0}));
  });
}

TEST_CASE("div and mod follow ABAP") {
  for (const auto [a, b, quotient, rest] :
       {std::array{7, 3, 2, 1}, {-7, 3, -3, 2}, {7, -3, -2, 1}, {-7, -3, 3, 2}, {0, 0, 0, 0}}) {
    CHECK(printed(*whole_quotient({a}, {b})) == std::to_string(quotient));
    CHECK(printed(*remainder({a}, {b})) == std::to_string(rest));
  }
}

TEST_CASE("only zero may be divided by zero") {
  CHECK(printed(*divide({0, 2}, {0})) == "0");
  CHECK(printed(*divide({0}, {7, 60})) == "0");
  CHECK(divide({1}, {0}).error() == "division by zero");
  CHECK_FALSE(remainder({1}, {0}));
}

TEST_CASE("each way of rounding") {
  const auto whole = [](Decimal number, Rounding way) { return static_cast<int>(*rescale(number, 0, way)); };
  CHECK(whole({-25, 1}, Rounding::half_away_from_zero) == -3);
  CHECK(whole({-21, 1}, Rounding::down) == -3);
  CHECK(whole({29, 1}, Rounding::down) == 2);
  CHECK(whole({-29, 1}, Rounding::up) == -2);
  CHECK(whole({20, 1}, Rounding::up) == 2);
  CHECK(whole({1, 76}, Rounding::up) == 1);
  CHECK(whole({-29, 1}, Rounding::toward_zero) == -2);
}

TEST_CASE("decimals print all their places") {
  CHECK(printed({0, 2}) == "0.00");
  CHECK(printed({-5, 3}) == "-0.005");
  CHECK(printed({12'340, 2}) == "123.40");
  CHECK(printed(*divide({2}, {3})) == "0.66666666666666666666666666666666666667");
}

TEST_CASE("a decimal becomes the float that the C library reads") {
  for_many_pairs([](const OnPaper& a, const OnPaper&) { REQUIRE(to_double(a.decimal()) == std::stod(spelt(a))); });
}

TEST_CASE("a float becomes its shortest decimal") {
  CHECK(printed(*to_decimal(0.1)) == "0.1");
  CHECK(printed(*to_decimal(0.1 + 0.2)) == "0.30000000000000004");
  CHECK(printed(*to_decimal(-1.5e20)) == "-150000000000000000000");
  CHECK(printed(*to_decimal(0.0)) == "0");
  CHECK(printed(*to_decimal(1e-300)) == "0");
  CHECK_FALSE(to_decimal(1e38));
  CHECK_FALSE(to_decimal(std::nan("")));
}

}  // namespace
}  // namespace bwchain
