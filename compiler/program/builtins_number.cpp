#include <algorithm>
#include <cmath>

#include "compiler/program/builtins_entry.h"

namespace bwchain {
namespace {

Outcome<std::int64_t> to_int(Int128 number) {
  if (number != static_cast<std::int64_t>(number)) return fault("{} does not fit int", number);
  return static_cast<std::int64_t>(number);
}

Outcome<double> finite(double result) {
  if (std::isnan(result)) return fault("the function is not defined for this argument");
  if (std::isinf(result)) return fault("the result is infinite or too large for a float");
  return result;
}

template <double (*Function)(double)>
Outcome<double> checked(double x) {
  return finite(Function(x));
}

Outcome<std::int64_t> abs_int(std::int64_t x) { return to_int(x < 0 ? -Int128{x} : x); }
Decimal abs_dec(Decimal x) { return {x.coefficient < 0 ? -x.coefficient : x.coefficient, x.scale}; }
double abs_float(double x) { return std::abs(x); }

template <typename Number>
std::int64_t sign(Number x) {
  return (x > 0) - (x < 0);
}
std::int64_t sign_dec(Decimal x) { return sign(x.coefficient); }

template <Rounding Way>
Outcome<Decimal> round_dec(Decimal x, std::int64_t places) {
  if (places < -max_digits || places > max_digits)
    return fault("{0} places are outside -{1} to {1}", places, max_digits);
  const auto scale = static_cast<int>(places);
  const Outcome<Int128> coefficient = rescale(x, scale, Way);
  if (!coefficient) return x;  // There is nothing to round, and no room for more zeros.
  if (scale >= 0) return Decimal{*coefficient, scale};
  return rescale({*coefficient}, -scale).transform([](Int128 whole) { return Decimal{whole}; });
}

template <Rounding Way>
Outcome<std::int64_t> round_int(std::int64_t x, std::int64_t places) {
  if (places >= 0) return x;
  return round_dec<Way>({x}, places).and_then([](Decimal whole) { return to_int(whole.coefficient); });
}

/// Rounds the number as it prints, so that 1.005 goes up although its float is a little less.
template <Rounding Way, double (*ToWhole)(double)>
Outcome<double> round_float(double x, std::int64_t places) {
  constexpr double all_whole_from = 0x1p52;
  if (places == 0 || x == 0 || (places > 0 && std::abs(x) >= all_whole_from)) return ToWhole(x);
  // A number too small for a decimal must not pass for zero, which no direction of rounding would move.
  constexpr double beyond_all_places = 1e-50;
  return to_decimal(std::copysign(std::max(std::abs(x), beyond_all_places), x))
      .and_then([&](Decimal exact) { return round_dec<Way>(exact, places); })
      .transform(to_double);
}

Outcome<Decimal> frac_dec(Decimal x) {
  return rescale(x, 0, Rounding::toward_zero).and_then([&](Int128 whole) { return subtract(x, {whole}); });
}
double frac_float(double x) { return x - std::trunc(x); }

Outcome<Decimal> natural_power(Decimal base, std::uint64_t exponent) {
  if (exponent == 0) return Decimal{1};
  return natural_power(base, exponent / 2)
      .and_then([](Decimal root) { return multiply(root, root); })
      .and_then([&](Decimal even) { return multiply(even, exponent % 2 == 1 ? base : Decimal{1}); })
      .transform(without_trailing_zeros);
}

Outcome<Decimal> pow_dec(Decimal base, std::int64_t exponent) {
  if (exponent >= 0) return natural_power(base, exponent);
  const std::uint64_t size = -static_cast<std::uint64_t>(exponent);
  // Dividing last rounds only once, but the power may overflow where its reciprocal would not.
  if (const Outcome<Decimal> power = natural_power(base, size)) return divide({1}, *power);
  return divide({1}, base).and_then([&](Decimal reciprocal) { return natural_power(reciprocal, size); });
}

Outcome<double> pow_float(double base, double exponent) { return finite(std::pow(base, exponent)); }

constexpr Rounding nearest = Rounding::half_away_from_zero;

}  // namespace

std::vector<Builtin> number_builtins() {
  const std::array<ParameterName, 2> x_places{"x", {"places", "0"}};
  constexpr std::string_view abs = "The number without its sign.";
  constexpr std::string_view sign_of = "-1, 0 or 1.";
  constexpr std::string_view round = "Rounds half away from zero; negative places round to tens, hundreds and so on.";
  constexpr std::string_view floor = "Rounds down.";
  constexpr std::string_view ceil = "Rounds up.";
  constexpr std::string_view trunc = "Rounds toward zero.";
  constexpr std::string_view frac = "The part after the point, with the number's sign.";
  return {
      native<abs_int>("abs", {"x"}, {abs, "abs(-3)", "3"}),
      native<abs_dec>("abs", {"x"}, {abs, "abs(-2.50)", "2.50"}),
      native<abs_float>("abs", {"x"}, {abs, "abs(float(-2.5))", "2.5"}),
      native<sign<std::int64_t>>("sign", {"x"}, {sign_of, "sign(-3)", "-1"}),
      native<sign_dec>("sign", {"x"}, {sign_of, "sign(0.25)", "1"}),
      native<sign<double>>("sign", {"x"}, {sign_of, "sign(float(0))", "0"}),
      native<round_int<nearest>>("round", x_places, {round, "round(1250, -2)", "1300"}),
      native<round_dec<nearest>>("round", x_places, {round, "round(1.005, 2)", "1.01"}),
      native<round_float<nearest, std::round>>("round", x_places, {round, "round(float(-2.5))", "-3"}),
      native<round_int<Rounding::down>>("floor", x_places, {floor, "floor(1299, -2)", "1200"}),
      native<round_dec<Rounding::down>>("floor", x_places, {floor, "floor(-2.1)", "-3"}),
      native<round_float<Rounding::down, std::floor>>("floor", x_places, {floor, "floor(float(2.9))", "2"}),
      native<round_int<Rounding::up>>("ceil", x_places, {ceil, "ceil(1201, -2)", "1300"}),
      native<round_dec<Rounding::up>>("ceil", x_places, {ceil, "ceil(2.1)", "3"}),
      native<round_float<Rounding::up, std::ceil>>("ceil", x_places, {ceil, "ceil(float(-2.9))", "-2"}),
      native<round_int<Rounding::toward_zero>>("trunc", x_places, {trunc, "trunc(-1299, -2)", "-1200"}),
      native<round_dec<Rounding::toward_zero>>("trunc", x_places, {trunc, "trunc(-2.78, 1)", "-2.7"}),
      native<round_float<Rounding::toward_zero, std::trunc>>("trunc", x_places, {trunc, "trunc(float(2.9))", "2"}),
      native<frac_dec>("frac", {"x"}, {frac, "frac(-2.75)", "-0.75"}),
      native<frac_float>("frac", {"x"}, {frac, "frac(float(2.5))", "0.5"}),
      native<pow_dec>("pow", {"base", "exponent"},
                      {"A whole power, exact as far as 38 digits allow.", "pow(1.05, 2)", "1.1025"}),
      native<pow_float>("pow", {"base", "exponent"}, {"Any power, as a float.", "pow(9, 0.5)", "3"}),
      native<checked<std::sqrt>>("sqrt", {"x"}, {"The square root.", "sqrt(2.25)", "1.5"}),
      native<checked<std::exp>>("exp", {"x"}, {"e to a power.", "round(exp(1), 4)", "2.7183"}),
      native<checked<std::log>>("log", {"x"}, {"The natural logarithm.", "round(log(2), 4)", "0.6931"}),
      native<checked<std::log10>>("log10", {"x"}, {"The logarithm to base ten.", "log10(1000)", "3"}),
      native<checked<std::sin>>("sin", {"x"}, {"The sine of an angle in radians.", "round(sin(1), 4)", "0.8415"}),
      native<checked<std::cos>>("cos", {"x"}, {"The cosine of an angle in radians.", "round(cos(1), 4)", "0.5403"}),
      native<checked<std::tan>>("tan", {"x"}, {"The tangent of an angle in radians.", "round(tan(1), 4)", "1.5574"}),
      native<checked<std::asin>>("asin", {"x"}, {"The arc sine, in radians.", "round(asin(1), 4)", "1.5708"}),
      native<checked<std::acos>>("acos", {"x"}, {"The arc cosine, in radians.", "round(acos(-1), 4)", "3.1416"}),
      native<checked<std::atan>>("atan", {"x"}, {"The arc tangent, in radians.", "round(atan(1), 4)", "0.7854"}),
      native<checked<std::sinh>>("sinh", {"x"}, {"The hyperbolic sine.", "round(sinh(1), 4)", "1.1752"}),
      native<checked<std::cosh>>("cosh", {"x"}, {"The hyperbolic cosine.", "round(cosh(1), 4)", "1.5431"}),
      native<checked<std::tanh>>("tanh", {"x"}, {"The hyperbolic tangent.", "round(tanh(1), 4)", "0.7616"}),
  };
}

}  // namespace bwchain
