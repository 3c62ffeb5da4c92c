#pragma once

#include <string_view>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/decimal.h"

/// ABAP's conversions between its elementary types. A field of type c, d or t is a text without its trailing blanks.
namespace bwchain::abap {

/// Digits with at most one point, and a sign before or behind them. Blanks alone are zero.
Outcome<Decimal> number_in(std::string_view text);
/// The same with an exponent.
Outcome<double> real_in(std::string_view text);
/// The last `count` digits of a text, whatever lies between them.
Decimal digits_in(std::string_view text, std::int64_t count);
std::string_view digit_text(Arena& arena, Decimal number, std::int64_t count);

/// These are for a c field of that length, or with 0 for a string. The first puts the sign last.
std::string_view commercial_text(Arena& arena, Decimal number, std::int64_t length);
Outcome<std::string_view> mathematical_text(Arena& arena, Decimal number, std::int64_t length);
std::string_view scientific_text(Arena& arena, double number, std::int64_t length);
/// As a string template shows an f and a decfloat34.
std::string_view template_text(Arena& arena, double number);
std::string_view floating_text(Arena& arena, Decimal number);

/// Days since 00010101, by the Julian calendar up to 15821004. What is no date gives 0.
std::int64_t day_number(std::string_view date);
/// 00000000 where there is no such day.
std::string_view day_text(Arena& arena, std::int64_t number);
/// From this day on, the number of a day is one more than its `Date`.
constexpr Date first_gregorian_day{577'736};

std::int64_t date_digits(Date date);
std::string_view date_text(Arena& arena, Date date);
/// Blanks are the initial date, as BW takes them.
Outcome<Date> date_in(std::string_view text);

/// Since midnight; 0 for what is not digits.
std::int64_t second_number(std::string_view time);
std::string_view time_text(Arena& arena, Time time);
Outcome<Time> time_in(std::string_view text);
Time time_at(std::int64_t seconds);
std::int64_t seconds_of(Time time);

/// YYYYMMDDhhmmss
std::int64_t stamp_digits(Timestamp stamp);
Outcome<Timestamp> stamp_in(std::int64_t digits);

}  // namespace bwchain::abap
