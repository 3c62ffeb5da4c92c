#include "stdlib/primitives/wide.h"

#include <algorithm>
#include <bit>

namespace bwchain {
namespace {

std::uint64_t low(UInt128 number) { return static_cast<std::uint64_t>(number); }
std::uint64_t high(UInt128 number) { return low(number >> 64); }

/// One step of long division by a divisor whose top bit is set: brings `limb` down to `rest` and returns the next limb
/// of the quotient.
std::uint64_t divide_step(UInt128& rest, std::uint64_t limb, UInt128 divisor) {
  std::uint64_t guess = high(rest) == high(divisor) ? ~std::uint64_t{0} : low(rest / high(divisor));
  UInt128 upper_rest = rest - UInt128{guess} * high(divisor);
  while (high(upper_rest) == 0 && UInt128{guess} * low(divisor) > (upper_rest << 64 | limb)) {
    --guess;
    upper_rest += high(divisor);
  }
  rest = (rest << 64 | limb) - guess * divisor;
  return guess;
}

}  // namespace

Wide Wide::product(UInt128 left, UInt128 right) { return Wide(left).times(right); }

Wide Wide::shifted(UInt128 number, int zeros) { return power_of_ten(zeros).times(number); }

const Wide& Wide::power_of_ten(int exponent) {
  static constexpr auto powers = [] {
    std::array<std::array<std::uint64_t, limb_count>, fewest_digits(64 * limb_count) + 1> limbs{{{1}}};
    for (std::size_t i = 1; i < limbs.size(); ++i) {
      UInt128 carry = 0;
      for (int limb = 0; limb < limb_count; ++limb, carry >>= 64) {
        carry += UInt128{limbs[i - 1][limb]} * 10;
        limbs[i][limb] = static_cast<std::uint64_t>(carry);
      }
    }
    return std::bit_cast<std::array<Wide, limbs.size()>>(limbs);
  }();
  return powers[exponent];
}

int Wide::limbs_in_use() const {
  int count = limb_count;
  while (count > 0 && limbs_[count - 1] == 0) --count;
  return count;
}

Wide Wide::times(UInt128 factor) const {
  Wide result;
  for (int offset = 0; factor != 0; ++offset, factor >>= 64) {
    UInt128 carry = 0;
    for (int i = offset; i < limb_count; ++i, carry >>= 64) {
      carry += UInt128{limbs_[i - offset]} * low(factor) + result.limbs_[i];
      result.limbs_[i] = low(carry);
    }
  }
  return result;
}

Wide& Wide::operator+=(const Wide& other) {
  UInt128 carry = 0;
  for (int i = 0; i < limb_count; ++i, carry >>= 64) {
    carry += UInt128{limbs_[i]} + other.limbs_[i];
    limbs_[i] = low(carry);
  }
  return *this;
}

Wide& Wide::operator-=(const Wide& smaller) {
  Int128 borrow = 0;
  for (int i = 0; i < limb_count; ++i, borrow >>= 64) {
    borrow += Int128{limbs_[i]} - smaller.limbs_[i];
    limbs_[i] = low(borrow);
  }
  return *this;
}

UInt128 Wide::divide_by(UInt128 divisor) {
  UInt128 rest = 0;
  if (high(divisor) == 0) {
    for (int i = limbs_in_use() - 1; i >= 0; --i) {
      const std::uint64_t limb = limbs_[i];
      limbs_[i] = low((rest << 64 | limb) / divisor);
      rest = limb - limbs_[i] * low(divisor);
    }
    return rest;
  }
  const int shift = std::countl_zero(high(divisor));
  for (int i = limbs_in_use() - 1; i >= 0; --i) {
    const UInt128 limb = UInt128{limbs_[i]} << shift;
    rest |= high(limb);
    limbs_[i] = divide_step(rest, low(limb), divisor << shift);
  }
  return rest >> shift;
}

int Wide::digit_count() const {
  const int count = limbs_in_use();
  if (count == 0) return 0;
  const int digits = fewest_digits(64 * count - std::countl_zero(limbs_[count - 1]));
  return digits + (*this >= power_of_ten(digits));
}

std::strong_ordering Wide::operator<=>(const Wide& other) const {
  return std::lexicographical_compare_three_way(limbs_.rbegin(), limbs_.rend(), other.limbs_.rbegin(),
                                                other.limbs_.rend());
}

}  // namespace bwchain
