#include "stdlib/primitives/abap_conversion.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <ranges>

#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/text.h"

namespace bwchain::abap {
namespace {

constexpr std::size_t date_length = 8;
constexpr std::size_t time_length = 6;
constexpr std::int64_t seconds_per_day = 86'400;
constexpr int last_julian_date = 15'821'004;

auto no_number(std::string_view text) {
  return fault("{} is not a number (CX_SY_CONVERSION_NO_NUMBER)", shown_cell(text));
}

/// Takes a sign off either end, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  const auto is_sign = [](char c) { return c == '-' || c == '+'; };
  if (text.size() < 2 || (!is_sign(text.front()) && !is_sign(text.back()))) return false;
  const bool leads = is_sign(text.front());
  const bool is_minus = (leads ? text.front() : text.back()) == '-';
  text = trimmed(text.substr(leads ? 1 : 0, text.size() - 1));
  return is_minus;
}

std::optional<int> number_of(std::string_view text, std::size_t length) {
  int number = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9' || text.size() != length) return std::nullopt;
    number = 10 * number + digit - '0';
  }
  return text.empty() ? std::nullopt : std::optional(number);
}

std::string_view flush_right(Arena& arena, std::string_view text, std::int64_t length) {
  return length == 0 ? arena.copy(text) : without_trailing_blanks(arena.copy(fmt::format("{:>{}}", text, length)));
}

Decimal as_decfloat(Decimal number) {
  constexpr int digits = 34;
  const int scale = std::max(number.scale - std::max(digit_count(number.coefficient) - digits, 0), 0);
  return {rescale(number, scale).value_or(number.coefficient), scale};
}

int julian_month_length(int year, int month) { return days_in_month(year % 4 == 0 ? 2004 : 2001, month); }

}  // namespace

Outcome<Decimal> number_in(std::string_view text) {
  std::string_view digits = trimmed(text);
  const bool is_negative = take_sign(digits);
  Decimal number;
  bool has_point = false;
  for (const char c : digits) {
    if (c == '.' && digits.size() > 1 && !std::exchange(has_point, true)) continue;
    if (c < '0' || c > '9') return no_number(text);
    if (number.coefficient >= powers_of_ten[max_digits - 1] || number.scale == max_decimal_scale) {
      if (has_point) continue;
      return fault("{} has too many digits (CX_SY_CONVERSION_OVERFLOW)", shown_cell(text));
    }
    number = {10 * number.coefficient + (c - '0'), number.scale + (has_point ? 1 : 0)};
  }
  if (is_negative) number.coefficient = -number.coefficient;
  return number;
}

Outcome<double> real_in(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.empty()) return 0.0;
  digits = digits.substr(0, digits.find(' ', digits.find_first_of("0123456789")));
  const bool is_negative = take_sign(digits);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || !std::isfinite(number) || digits.starts_with('-'))
    return no_number(text);
  return is_negative ? -number : number;
}

Decimal digits_in(std::string_view text, std::int64_t count) {
  const auto read = [&](auto number) {
    std::int64_t place = 0;
    for (const char c : text | std::views::reverse) {
      if (c >= '0' && c <= '9' && place < count)
        number += (c - '0') * static_cast<decltype(number)>(powers_of_ten[place++]);
    }
    return Decimal{number};
  };
  constexpr std::int64_t digits_of_a_word = 18;
  return count <= digits_of_a_word ? read(std::int64_t{0}) : read(Int128{0});
}

std::string_view digit_text(Arena& arena, Decimal number, std::int64_t count) {
  char* const text = arena.allocate(count);
  const auto write = [&](auto rest) {
    for (std::int64_t place = count; place-- > 0; rest /= 10) text[place] = static_cast<char>('0' + (rest % 10));
  };
  number.coefficient >> 64 == 0 ? write(static_cast<std::uint64_t>(number.coefficient)) : write(number.coefficient);
  return {text, static_cast<std::size_t>(count)};
}

std::string_view commercial_text(Arena& arena, Decimal number, std::int64_t length) {
  const bool is_negative = number.coefficient < 0;
  std::string text;
  print_decimal(text, {is_negative ? -number.coefficient : number.coefficient, number.scale});
  if (is_negative || length == 0 || std::ssize(text) < length) text += is_negative ? '-' : ' ';
  if (length > 0 && std::ssize(text) > length) text = '*' + text.substr(text.size() - length + 1);
  return flush_right(arena, text, length);
}

Outcome<std::string_view> mathematical_text(Arena& arena, Decimal number, std::int64_t length) {
  number = as_decfloat(number);
  for (int scale = number.scale; scale >= 0; --scale) {
    std::string text;
    print_decimal(text, {rescale(number, scale).value_or(number.coefficient), scale});
    if (length == 0 || std::ssize(text) <= length) return flush_right(arena, text, length);
  }
  return fault("a decimal floating point number does not fit {} characters (CX_SY_CONVERSION_OVERFLOW)", length);
}

std::string_view scientific_text(Arena& arena, double number, std::int64_t length) {
  constexpr int most_places = 16;
  for (int places = most_places; places >= 0; --places) {
    const std::string text = fmt::format("{:.{}E}", number, places);
    if (length == 0 || std::ssize(text) <= length) return flush_right(arena, text, length);
  }
  return arena.copy(std::string(length, '*'));
}

std::string_view template_text(Arena& arena, double number) {
  constexpr int places = 16;
  const std::string scientific = fmt::format("{:.{}E}", std::abs(number), places);
  const int exponent = std::stoi(scientific.substr(scientific.find('E') + 1));
  std::string text = std::string(std::max(-exponent, 0), '0') + scientific.front() + scientific.substr(2, places) +
                     std::string(std::max(exponent - places, 0), '0');
  text.insert(std::max(exponent, 0) + 1, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return arena.copy(number < 0 ? '-' + text : text);
}

std::string_view floating_text(Arena& arena, Decimal number) {
  std::string text;
  print_decimal(text, without_trailing_zeros(as_decfloat(number)));
  return arena.copy(text);
}

std::int64_t day_number(std::string_view date) {
  const int digits = number_of(date, date_length).value_or(0);
  if (digits > last_julian_date + 10) {
    return from_yyyymmdd(digits).transform([](Date day) { return std::to_underlying(day) + 1; }).value_or(0);
  }
  const CivilDate civil{digits / 10'000, digits / 100 % 100, digits % 100};
  if (civil.year < 1 || civil.month < 1 || civil.month > 12 || civil.day < 1 ||
      civil.day > julian_month_length(civil.year, civil.month))
    return 0;
  std::int64_t days = (365 * (civil.year - 1)) + ((civil.year - 1) / 4) + civil.day - 1;
  for (int month = 1; month < civil.month; ++month) days += julian_month_length(civil.year, month);
  return days;
}

std::string_view day_text(Arena& arena, std::int64_t number) {
  if (number < 1 || number > std::to_underlying(Date::last) + 1) return date_text(arena, Date::initial);
  if (number > std::to_underlying(first_gregorian_day)) return date_text(arena, static_cast<Date>(number - 1));
  CivilDate civil{static_cast<int>(1 + (number / days_in_4_years * 4)), 1,
                  static_cast<int>(1 + (number % days_in_4_years))};
  while (civil.day > julian_month_length(civil.year, civil.month)) {
    civil = {civil.year + (civil.month / 12), (civil.month % 12) + 1,
             civil.day - julian_month_length(civil.year, civil.month)};
  }
  return digit_text(arena, {(civil.year * 10'000) + (civil.month * 100) + civil.day}, date_length);
}

std::int64_t date_digits(Date date) { return to_yyyymmdd(date); }

std::string_view date_text(Arena& arena, Date date) { return digit_text(arena, {to_yyyymmdd(date)}, date_length); }

Outcome<Date> date_in(std::string_view text) {
  const std::optional<Date> date = text.empty() ? Date::initial : number_of(text, date_length).and_then(from_yyyymmdd);
  if (!date) return fault("{} is not a date", shown_cell(text));
  return *date;
}

std::int64_t second_number(std::string_view time) {
  const int digits = number_of(time, time_length).value_or(0);
  return (digits / 10'000 * 3600) + (digits / 100 % 100 * 60) + (digits % 100);
}

std::string_view time_text(Arena& arena, Time time) {
  const int seconds = std::to_underlying(time);
  return digit_text(arena, {(seconds / 3600 * 10'000) + (seconds / 60 % 60 * 100) + (seconds % 60)}, time_length);
}

Outcome<Time> time_in(std::string_view text) {
  const int digits = text.empty() ? 0 : number_of(text, time_length).value_or(-1);
  if (digits < 0 || digits > 240'000 || digits / 100 % 100 > 59 || digits % 100 > 59)
    return fault("{} is not a time", shown_cell(text));
  return static_cast<Time>(second_number(text));
}

Time time_at(std::int64_t seconds) {
  return static_cast<Time>(((seconds % seconds_per_day) + seconds_per_day) % seconds_per_day);
}

std::int64_t seconds_of(Time time) { return std::to_underlying(time); }

std::int64_t stamp_digits(Timestamp stamp) {
  const std::int64_t seconds = seconds_of(time_of(stamp));
  return (date_digits(date_of(stamp)) * 1'000'000) + (seconds / 3600 * 10'000) + (seconds / 60 % 60 * 100) +
         (seconds % 60);
}

Outcome<Timestamp> stamp_in(std::int64_t digits) {
  const std::optional<Date> date = from_yyyymmdd(digits / 1'000'000);
  const Outcome<Time> time = time_in(fmt::format("{:06}", digits % 1'000'000));
  if (!date || !time || *time == Time::end_of_day || (*date == Date::initial && digits != 0))
    return fault("{} is not a time stamp", digits);
  return Timestamp{std::to_underlying(midnight_of(*date)) + (seconds_of(*time) * microseconds_per_second)};
}

}  // namespace bwchain::abap
