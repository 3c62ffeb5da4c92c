#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "stdlib/primitives/bytes.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

constexpr int max_digits = 38;
constexpr int max_decimal_scale = 76;

/// `coefficient` times ten to the power of minus `scale`, with at most `max_digits` digits and a scale from 0 to
/// `max_decimal_scale`. Results are exact where they fit, and else rounded half away from zero.
struct Decimal {
  Int128 coefficient = 0;
  std::int32_t scale = 0;
};

constexpr std::array<Int128, max_digits + 1> powers_of_ten = [] {
  std::array<Int128, max_digits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

enum class Rounding { half_away_from_zero, down, up, toward_zero };

/// 1 for zero.
int digit_count(Int128 number);

/// Exact sums keep the larger scale and exact products the sum of the scales.
Outcome<Decimal> add(Decimal left, Decimal right);
Outcome<Decimal> subtract(Decimal left, Decimal right);
Outcome<Decimal> multiply(Decimal left, Decimal right);

/// Has no trailing zeros after the point. Zero by zero is zero.
Outcome<Decimal> divide(Decimal dividend, Decimal divisor);

/// The whole quotient that leaves a remainder from zero up to the divisor's magnitude, and that remainder.
Outcome<Decimal> whole_quotient(Decimal dividend, Decimal divisor);
Outcome<Decimal> remainder(Decimal dividend, Decimal divisor);

/// Negative, zero or positive.
int compare(Decimal left, Decimal right);

/// The coefficient that `value` has at `scale`; a fault if that takes more than `max_digits` digits.
Outcome<Int128> rescale(Decimal value, int scale, Rounding rounding = Rounding::half_away_from_zero);

Decimal without_trailing_zeros(Decimal value);

/// The nearest double.
double to_double(Decimal value);

/// The shortest decimal that reads back as `value`.
Outcome<Decimal> to_decimal(double value);

/// Appends `scale` places, with a leading minus.
void print_decimal(std::string& out, Decimal value);

}  // namespace bwchain
