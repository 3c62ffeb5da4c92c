// A decimal's digits, and by way of them its conversions to and from binary floating point.

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string_view>

#include "stdlib/primitives/decimal.h"

namespace bwchain {

double to_double(Decimal value) {
  // Where both operands are exact doubles, their quotient is rounded only once.
  constexpr Int128 exact_limit = Int128{1} << std::numeric_limits<double>::digits;
  constexpr int exact_scale = std::numeric_limits<std::int64_t>::digits10;
  if (value.coefficient > -exact_limit && value.coefficient < exact_limit && value.scale <= exact_scale) {
    return static_cast<double>(static_cast<std::int64_t>(value.coefficient)) /
           static_cast<double>(static_cast<std::int64_t>(powers_of_ten[value.scale]));
  }
  std::array<char, 48> text{};
  const char* const end = fmt::format_to(text.data(), FMT_COMPILE("{}e-{}"), value.coefficient, value.scale);
  double nearest = 0;
  std::from_chars(text.data(), end, nearest);
  return nearest;
}

Outcome<Decimal> to_decimal(double value) {
  if (!(std::abs(value) < 1e38)) return fault("{} has more than {} digits", value, max_digits);
  std::array<char, 32> text{};
  const char* const end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;

  std::int64_t digits = 0;
  int scale = -1;
  const char* next = text.data();
  for (; *next != 'e'; ++next) {
    if (*next == '.') continue;
    digits = digits * 10 + (*next - '0');
    ++scale;
  }
  int exponent = 0;
  std::from_chars(next + 2, end, exponent);
  scale += next[1] == '-' ? exponent : -exponent;

  const int kept_scale = std::clamp(scale, 0, max_decimal_scale);
  return rescale({value < 0 ? -digits : digits, scale}, kept_scale).transform([&](Int128 coefficient) {
    return without_trailing_zeros({coefficient, kept_scale});
  });
}

void print_decimal(std::string& out, Decimal value) {
  if (value.coefficient < 0) out += '-';
  const UInt128 size = value.coefficient < 0 ? -value.coefficient : value.coefficient;
  std::array<char, max_digits + 2> text{};
  const std::string_view digits(
      text.data(), size >> 64 == 0 ? fmt::format_to(text.data(), FMT_COMPILE("{}"), static_cast<std::uint64_t>(size))
                                   : fmt::format_to(text.data(), FMT_COMPILE("{}"), size));
  const auto places = static_cast<std::size_t>(value.scale);
  if (digits.size() <= places) {
    out.append("0.").append(places - digits.size(), '0').append(digits);
    return;
  }
  out += digits.substr(0, digits.size() - places);
  if (places > 0) out.append(1, '.').append(digits.substr(digits.size() - places));
}

}  // namespace bwchain
