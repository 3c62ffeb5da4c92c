#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/program/type.h"
#include "stdlib/primitives/decimal.h"

namespace bwchain {

/// One value of a type that is known elsewhere. It does not own its text. All zeros is every type's initial value.
///
/// Text is UTF-8; a char has no trailing blanks and an alpha value is padded. A float is finite and never minus zero.
/// Every other kind is a `number`: the coefficient of a decimal, or the count that `Date`, `Time` and `Timestamp` hold.
struct Datum {
  union {
    Int128 number = 0;
    double real;
    struct {
      const char* data;
      std::size_t size;
    } bytes;
  };
  std::int32_t scale = 0;  ///< Of a dec without a size, only.

  static Datum of_number(Int128 number) { return {.number = number}; }
  static Datum of_real(double real) { return {.real = real + 0.0}; }
  static Datum of_text(std::string_view text) { return {.bytes = {text.begin(), text.size()}}; }
  static Datum of_decimal(Decimal decimal) { return {.number = decimal.coefficient, .scale = decimal.scale}; }

  std::string_view text() const { return {bytes.data, bytes.size}; }
  std::int64_t integer() const { return static_cast<std::int64_t>(number); }

  /// For a numc, an int and both kinds of dec.
  Decimal decimal(Type type) const { return {number, type.kind == Kind::decimal ? scale : type.scale}; }
};

}  // namespace bwchain
