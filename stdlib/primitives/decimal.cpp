#include "stdlib/primitives/decimal.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "stdlib/primitives/wide.h"

namespace bwchain {
namespace {

/// Ten to this power still fits a signed 64-bit word.
constexpr int word_digits = 18;

bool fits_word(Int128 number) { return number == static_cast<std::int64_t>(number); }
UInt128 magnitude(Int128 number) { return number < 0 ? -number : number; }
UInt128 ten_to(int exponent) { return powers_of_ten[exponent]; }
Int128 with_sign(UInt128 size, bool negative) { return static_cast<Int128>((size ^ -UInt128{negative}) + negative); }
Int128 word_product(Int128 left, Int128 right) {
  return Int128{static_cast<std::int64_t>(left)} * static_cast<std::int64_t>(right);
}

auto overflow() { return fault("the result has more than {} digits", max_digits); }

struct Division {
  UInt128 quotient;
  UInt128 rest;
};

Division divide_magnitudes(UInt128 dividend, UInt128 divisor) {
  if ((dividend | divisor) >> 64 != 0) return {dividend / divisor, dividend % divisor};
  const auto top = static_cast<std::uint64_t>(dividend);
  const auto bottom = static_cast<std::uint64_t>(divisor);
  return {top / bottom, top % bottom};
}

/// Two coefficients at one scale, small enough to be added.
struct Aligned {
  Int128 left;
  Int128 right;
  int scale;
};

[[gnu::always_inline]] inline std::optional<Aligned> align_words(Decimal left, Decimal right) {
  const int scale = std::max(left.scale, right.scale);
  if (!fits_word(left.coefficient) || !fits_word(right.coefficient)) return std::nullopt;
  if (scale - std::min(left.scale, right.scale) > word_digits) return std::nullopt;
  return Aligned{word_product(left.coefficient, powers_of_ten[scale - left.scale]),
                 word_product(right.coefficient, powers_of_ten[scale - right.scale]), scale};
}

/// The magnitude of `value` at the larger of the two scales.
Wide aligned_with(Decimal value, Decimal other) {
  return Wide::shifted(magnitude(value.coefficient), std::max(other.scale - value.scale, 0));
}

Outcome<Decimal> rounded_to_fit(Wide size, bool negative, int scale) {
  const int surplus = std::max({size.digit_count() - max_digits, scale - max_decimal_scale, 0});
  if (surplus > 0) {
    // Halves go away from zero, so only the digits that are dropped last decide.
    int to_drop = surplus;
    for (; to_drop > word_digits; to_drop -= word_digits) size.divide_by(ten_to(word_digits));
    if (2 * size.divide_by(ten_to(to_drop)) >= ten_to(to_drop)) size += Wide(1);
    scale -= surplus;
  }
  UInt128 coefficient = size.low_bits();
  if (coefficient == ten_to(max_digits)) {
    coefficient = ten_to(max_digits - 1);
    --scale;
  }
  if (scale < 0) return overflow();
  return Decimal{with_sign(coefficient, negative), scale};
}

[[gnu::noinline]] Outcome<Decimal> add_wide(Decimal left, Decimal right) {
  Wide larger = aligned_with(left, right);
  Wide smaller = aligned_with(right, left);
  if (larger < smaller) {
    std::swap(larger, smaller);
    std::swap(left, right);
  }
  if ((left.coefficient < 0) == (right.coefficient < 0)) {
    larger += smaller;
  } else {
    larger -= smaller;
  }
  return rounded_to_fit(larger, left.coefficient < 0, std::max(left.scale, right.scale));
}

[[gnu::noinline]] Outcome<Decimal> multiply_wide(Decimal left, Decimal right) {
  return rounded_to_fit(Wide::product(magnitude(left.coefficient), magnitude(right.coefficient)),
                        (left.coefficient < 0) != (right.coefficient < 0), left.scale + right.scale);
}

[[gnu::noinline]] int compare_wide(Decimal left, Decimal right) {
  const int sign = left.coefficient < 0 ? -1 : 1;
  if ((left.coefficient < 0) != (right.coefficient < 0)) return sign;
  const auto order = aligned_with(left, right) <=> aligned_with(right, left);
  return order < 0 ? -sign : order > 0 ? sign : 0;
}

[[gnu::noinline]] Outcome<Decimal> divide_wide(Decimal dividend, Decimal divisor) {
  if (dividend.coefficient == 0) return Decimal{};
  if (divisor.coefficient == 0) return fault("division by zero");
  const UInt128 top = magnitude(dividend.coefficient);
  const UInt128 bottom = magnitude(divisor.coefficient);
  const int longer = digit_count(dividend.coefficient) - digit_count(divisor.coefficient);
  const bool leads = top * ten_to(std::max(-longer, 0)) >= bottom * ten_to(std::max(longer, 0));
  // With this many zeros appended, the quotient has all the digits or all the places that a decimal can hold.
  const int scale = dividend.scale - divisor.scale;
  const int zeros = std::min(max_digits - longer - leads, max_decimal_scale - scale);
  Wide quotient = Wide::shifted(top, zeros);
  const bool round_up = 2 * quotient.divide_by(bottom) >= bottom;
  if (scale + zeros < 0) return overflow();
  const bool negative = (dividend.coefficient < 0) != (divisor.coefficient < 0);
  return without_trailing_zeros({with_sign(quotient.low_bits() + round_up, negative), scale + zeros});
}

enum class Part { quotient, remainder };

Outcome<Decimal> divide_whole(Decimal dividend, Decimal divisor, Part part) {
  if (divisor.coefficient == 0) return divide(dividend, divisor);
  const bool negative = (dividend.coefficient < 0) != (divisor.coefficient < 0);
  if (const auto words = align_words(dividend, divisor)) {
    const auto [quotient, rest] = divide_magnitudes(magnitude(words->left), magnitude(words->right));
    const bool borrows = dividend.coefficient < 0 && rest != 0;
    if (part == Part::quotient) return Decimal{with_sign(quotient + borrows, negative)};
    return Decimal{static_cast<Int128>(borrows ? magnitude(words->right) - rest : rest), words->scale};
  }
  Wide rest = aligned_with(dividend, divisor);
  Wide bottom = aligned_with(divisor, dividend);
  Wide quotient;
  if (bottom <= rest) {  // Only one of the two has grown, so the smaller fits 128 bits.
    quotient = rest;
    rest = Wide(quotient.divide_by(bottom.low_bits()));
  }
  if (dividend.coefficient < 0 && rest != Wide()) {
    quotient += Wide(1);
    rest = bottom -= rest;
  }
  if (part == Part::quotient) return rounded_to_fit(quotient, negative, 0);
  return rounded_to_fit(rest, false, std::max(dividend.scale, divisor.scale));
}

/// Drops `Zeros` zeros if they are there, and then ever half as many. Multiplying by the inverse of an odd number takes
/// its multiples, and only them, to their quotients, so this needs no division.
template <int Zeros>
[[gnu::always_inline]] inline void drop_zeros(UInt128& size, int& scale) {
  constexpr UInt128 power = powers_of_ten[Zeros];
  constexpr UInt128 inverse_of_fives = [] {
    const UInt128 fives = power >> Zeros;
    UInt128 inverse = 1;
    while (inverse * fives != 1) inverse *= 2 - inverse * fives;
    return inverse;
  }();
  const UInt128 product = size * inverse_of_fives;
  const UInt128 quotient = product >> Zeros | product << (128 - Zeros);
  if (scale >= Zeros && quotient <= ~UInt128{0} / power) {
    size = quotient;
    scale -= Zeros;
  }
  if constexpr (Zeros > 1) drop_zeros<Zeros / 2>(size, scale);
}

[[gnu::always_inline]] inline Decimal word_without_trailing_zeros(Int128 coefficient, int scale) {
  auto word = static_cast<std::int64_t>(coefficient);
  for (; scale > 0 && word % 10 == 0; --scale) word /= 10;
  return {word, scale};
}

}  // namespace

int digit_count(Int128 number) {
  const UInt128 size = magnitude(number) | 1;
  const auto high = static_cast<std::uint64_t>(size >> 64);
  const auto low = static_cast<std::uint64_t>(size);
  const int digits = fewest_digits(high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low));
  return digits + (size >= ten_to(digits));
}

Outcome<Decimal> add(Decimal left, Decimal right) {
  if (const auto words = align_words(left, right)) return Decimal{words->left + words->right, words->scale};
  return add_wide(left, right);
}

Outcome<Decimal> subtract(Decimal left, Decimal right) { return add(left, {-right.coefficient, right.scale}); }

Outcome<Decimal> multiply(Decimal left, Decimal right) {
  const int scale = left.scale + right.scale;
  if (fits_word(left.coefficient) && fits_word(right.coefficient) && scale <= max_decimal_scale) {
    return Decimal{word_product(left.coefficient, right.coefficient), scale};
  }
  return multiply_wide(left, right);
}

Outcome<Decimal> divide(Decimal dividend, Decimal divisor) {
  if (fits_word(dividend.coefficient) && fits_word(divisor.coefficient)) {
    // A power of ten ends in as many zero bits as zero digits, and dividing by one only moves the point.
    const auto bottom = static_cast<std::int64_t>(divisor.coefficient);
    const int zeros = std::countr_zero(static_cast<std::uint64_t>(bottom));
    if (zeros <= word_digits && bottom == static_cast<std::int64_t>(powers_of_ten[zeros])) {
      const int scale = dividend.scale - divisor.scale + zeros;
      if (scale >= 0 && scale <= max_decimal_scale) return word_without_trailing_zeros(dividend.coefficient, scale);
      if (scale < 0 && scale >= -word_digits) return Decimal{word_product(dividend.coefficient, powers_of_ten[-scale])};
    }
  }
  return divide_wide(dividend, divisor);
}

Outcome<Decimal> whole_quotient(Decimal dividend, Decimal divisor) {
  return divide_whole(dividend, divisor, Part::quotient);
}

Outcome<Decimal> remainder(Decimal dividend, Decimal divisor) {
  return divide_whole(dividend, divisor, Part::remainder);
}

int compare(Decimal left, Decimal right) {
  if (const auto words = align_words(left, right)) return (words->left > words->right) - (words->left < words->right);
  return compare_wide(left, right);
}

Outcome<Int128> rescale(Decimal value, int scale, Rounding rounding) {
  const UInt128 size = magnitude(value.coefficient);
  if (scale >= value.scale) {
    const int zeros = std::min(scale - value.scale, max_digits);
    if (size >= ten_to(max_digits - zeros)) return overflow();
    return value.coefficient * powers_of_ten[zeros];
  }
  // Where more digits go than there are, any divisor beyond twice the largest coefficient rounds alike.
  const int surplus = value.scale - scale;
  const UInt128 divisor = surplus <= max_digits ? ten_to(surplus) : ~UInt128{0};
  const auto [quotient, rest] = divide_magnitudes(size, divisor);
  const bool negative = value.coefficient < 0;
  const bool away = rounding == Rounding::half_away_from_zero
                        ? 2 * rest >= divisor
                        : rest != 0 && rounding == (negative ? Rounding::down : Rounding::up);
  return with_sign(quotient + away, negative);
}

Decimal without_trailing_zeros(Decimal value) {
  if (fits_word(value.coefficient)) return word_without_trailing_zeros(value.coefficient, value.scale);
  if ((value.coefficient & 1) != 0) return value;
  UInt128 size = magnitude(value.coefficient);
  drop_zeros<32>(size, value.scale);
  return {with_sign(size, value.coefficient < 0), value.scale};
}

}  // namespace bwchain
