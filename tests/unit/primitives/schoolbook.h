#pragma once

#include <algorithm>
#include <string>
#include <utility>

// Arithmetic on strings of digits, the way it is done on paper: an oracle that shares nothing with the decimals.
// A number has no leading zeros, so zero is empty.

namespace schoolbook {

using Digits = std::string;

inline Digits tidy(const Digits& digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

inline Digits shifted(const Digits& digits, int zeros) { return tidy(digits + Digits(zeros, '0')); }

inline bool less(const Digits& left, const Digits& right) {
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

/// `left + times * right`, which must not be negative.
inline Digits plus(const Digits& left, const Digits& right, int times = 1) {
  const auto digit = [](const Digits& digits, std::size_t place) {
    return place < digits.size() ? digits[digits.size() - 1 - place] - '0' : 0;
  };
  Digits result(std::max(left.size(), right.size()) + 1, '0');
  int carry = 0;
  for (std::size_t place = 0; place < result.size(); ++place) {
    const int column = digit(left, place) + times * digit(right, place) + carry + 10;
    result[result.size() - 1 - place] = static_cast<char>('0' + column % 10);
    carry = column / 10 - 1;
  }
  return tidy(result);
}

inline Digits minus(const Digits& left, const Digits& right) { return plus(left, right, -1); }

inline Digits product(const Digits& left, const Digits& right) {
  Digits result;
  for (const char digit : right) result = plus(shifted(result, 1), left, digit - '0');
  return result;
}

/// The quotient and the remainder.
inline std::pair<Digits, Digits> division(const Digits& dividend, const Digits& divisor) {
  Digits quotient;
  Digits rest;
  for (const char digit : dividend) {
    rest += digit;
    rest = tidy(rest);
    for (quotient += '0'; !less(rest, divisor); ++quotient.back()) rest = minus(rest, divisor);
  }
  return {tidy(quotient), rest};
}

/// Drops the last digits, and rounds halves up.
inline Digits rounded(const Digits& digits, std::size_t dropped) {
  if (dropped == 0) return digits;
  if (dropped > digits.size()) return "";
  const std::size_t kept = digits.size() - dropped;
  return plus(digits.substr(0, kept), digits[kept] >= '5' ? "1" : "");
}

}  // namespace schoolbook
