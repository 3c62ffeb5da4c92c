#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "stdlib/primitives/bytes.h"

namespace bwchain {

/// An unsigned number of up to 115 digits: room for any decimal's coefficient at any other's scale.
class Wide {
 public:
  constexpr explicit Wide(UInt128 number = 0)
      : limbs_{static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(number >> 64)} {}

  static Wide product(UInt128 left, UInt128 right);

  /// `number` followed by `zeros` zeros.
  static Wide shifted(UInt128 number, int zeros);

  Wide& operator+=(const Wide& other);
  Wide& operator-=(const Wide& smaller);

  /// Becomes the quotient and returns the remainder.
  UInt128 divide_by(UInt128 divisor);

  /// 0 for zero.
  int digit_count() const;

  UInt128 low_bits() const { return UInt128{limbs_[1]} << 64 | limbs_[0]; }

  bool operator==(const Wide&) const = default;
  std::strong_ordering operator<=>(const Wide& other) const;

 private:
  static constexpr int limb_count = 6;

  static const Wide& power_of_ten(int exponent);

  int limbs_in_use() const;
  Wide times(UInt128 factor) const;

  std::array<std::uint64_t, limb_count> limbs_;
};

/// A number of this many bits has this many digits or one more. 1233 / 4096 is close to log10(2).
constexpr int fewest_digits(int bits) { return bits * 1233 >> 12; }

}  // namespace bwchain
