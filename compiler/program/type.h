#pragma once

#include <cstdint>
#include <string>

namespace bwchain {

enum class Kind : std::uint8_t {
  none,  ///< Of a statement, and of an expression that is wrong and has been reported.
  boolean,
  record_mode,
  numc,
  integer,
  fixed,    ///< dec(p,s)
  decimal,  ///< dec without a size
  real,
  date,
  time,
  timestamp,
  chars,
  string,
};

/// A stored record mode is its letter, and zero for blank.
enum class RecordMode : std::uint8_t {
  after = 0,
  additive = 'A',
  deletion = 'D',
  fresh = 'N',
  reverse = 'R',
  before = 'X',
};

/// Whether records of this mode take an earlier one back, and so travel with negated key figures.
constexpr bool is_reversal(RecordMode mode) { return mode == RecordMode::before || mode == RecordMode::reverse; }

constexpr int int_digits = 19;
/// In bytes of UTF-8.
constexpr std::size_t longest_character = 4;

struct alignas(8) Type {
  Kind kind = Kind::none;
  std::uint8_t scale = 0;
  std::uint16_t length = 0;  ///< Characters of a char, digits of a numc or a fixed decimal.
  std::uint16_t alpha = 0;   ///< The width that a digits-only text is padded to, or zero.
  std::uint16_t unused = 0;  ///< Kernels pass a type as one 64-bit word.

  /// Of the char type that a string takes to be compared with a char.
  static constexpr int any_length = 0xFFFF;

  static constexpr Type chars(int length, int alpha = 0) {
    return {Kind::chars, 0, static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(alpha)};
  }
  static constexpr Type numc(int digits) { return {Kind::numc, 0, static_cast<std::uint16_t>(digits)}; }
  static constexpr Type fixed(int digits, int scale) {
    return {Kind::fixed, static_cast<std::uint8_t>(scale), static_cast<std::uint16_t>(digits)};
  }

  constexpr bool operator==(const Type&) const = default;

  constexpr bool is_text() const { return kind == Kind::chars || kind == Kind::string; }
  constexpr bool is_number() const { return kind >= Kind::integer && kind <= Kind::real; }
  constexpr bool is_numeric() const { return is_number() || kind == Kind::numc; }

  /// The bytes that a record gives a value that is not text.
  constexpr std::uint32_t width() const {
    switch (kind) {
      case Kind::boolean:
      case Kind::record_mode: return 1;
      case Kind::date:
      case Kind::time: return 4;
      case Kind::numc:
      case Kind::fixed: return length <= 9 ? 4 : length <= 18 ? 8 : 16;
      case Kind::decimal: return 20;
      default: return 8;
    }
  }
};

constexpr Type bool_type{Kind::boolean};
constexpr Type record_mode_type{Kind::record_mode};
constexpr Type int_type{Kind::integer};
constexpr Type decimal_type{Kind::decimal};
constexpr Type float_type{Kind::real};
constexpr Type date_type{Kind::date};
constexpr Type time_type{Kind::time};
constexpr Type timestamp_type{Kind::timestamp};
constexpr Type string_type{Kind::string};

/// Whether `to` is of the same kind as `from`, and holds each of its values.
bool is_at_least_as_wide(Type from, Type to);

/// As a script spells it: "char(10) alpha".
std::string format_as(Type type);

}  // namespace bwchain
