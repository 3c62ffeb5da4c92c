#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/program/type.h"
#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/outcome.h"

/// A sheet holds numbers, dates and times all as doubles, and only a cell's format tells them apart.
namespace bwchain {

constexpr int digits_in_a_sheet = 15;

/// Day 0 for the days from 1 March 1900. Before that, Excel counts a 29 February that never was.
constexpr std::int32_t epoch_1900 = 693'594;
constexpr std::int32_t first_true_serial = 61;

struct NumberFormat {
  enum class Shows : std::uint8_t { number, date, time, duration, timestamp };

  static NumberFormat built_in(std::uint32_t id);
  static NumberFormat of_code(std::string_view code);

  Shows shows = Shows::number;
  std::uint8_t padded_digits = 0;  ///< Of a format such as `000000`.
};

/// Spells a stored number for a field of this type, with a decimal point or in ISO form. It gives `stored` itself, or a
/// view of `scratch`.
Outcome<std::string_view> spell_number(std::string_view stored, NumberFormat format, bool counts_from_1904, Type type,
                                       std::string& scratch);

}  // namespace bwchain
