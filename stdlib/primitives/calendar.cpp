#include "stdlib/primitives/calendar.h"

#include <array>

namespace bwchain {
namespace {

/// Writes `number` over the zeros that end at `last`.
void fill_digits(char* last, std::int64_t number) {
  for (; number > 0; number /= 10) *last-- = static_cast<char>('0' + number % 10);
}

}  // namespace

int days_in_month(int year, int month) {
  static constexpr std::array<std::uint8_t, 12> days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return days[month - 1] + (month == 2 && year % (year % 100 == 0 ? 400 : 4) == 0);
}

std::optional<Date> to_date(CivilDate civil) {
  if (civil.year < 1 || civil.year > 9999 || civil.month < 1 || civil.month > 12) return std::nullopt;
  if (civil.day < 1 || civil.day > days_in_month(civil.year, civil.month)) return std::nullopt;
  const unsigned before_march = civil.month < 3;
  const unsigned years = civil.year - before_march;
  const unsigned days = years * 365 + years / 4 - years / 100 + years / 400 +
                        days_before(civil.month + 12 * before_march - 3) + civil.day;
  return static_cast<Date>(days - days_from_march_to_new_year);
}

std::optional<Date> to_date_or_initial(CivilDate civil) {
  return (civil.year | civil.month | civil.day) == 0 ? Date::initial : to_date(civil);
}

int to_yyyymmdd(Date date) {
  const CivilDate civil = to_civil(date);
  return civil.year * 10'000 + civil.month * 100 + civil.day;
}

std::optional<Date> from_yyyymmdd(std::int64_t number) {
  if (!std::in_range<int>(number)) return std::nullopt;
  const auto digits = static_cast<int>(number);
  return to_date_or_initial({digits / 10'000, digits / 100 % 100, digits % 100});
}

void print_date(std::string& out, Date date) {
  if (date == Date::initial) return;
  const CivilDate civil = to_civil(date);
  char* const last = &out.append("0000-00-00").back();
  fill_digits(last - 6, civil.year);
  fill_digits(last - 3, civil.month);
  fill_digits(last, civil.day);
}

void print_time(std::string& out, Time time) {
  const int seconds = std::to_underlying(time);
  char* const last = &out.append("00:00:00").back();
  fill_digits(last - 6, seconds / 3600);
  fill_digits(last - 3, seconds / 60 % 60);
  fill_digits(last, seconds % 60);
}

void print_timestamp(std::string& out, Timestamp timestamp) {
  if (timestamp == Timestamp::initial) return;
  print_date(out, date_of(timestamp));
  out += 'T';
  print_time(out, time_of(timestamp));
  const std::int64_t fraction = std::to_underlying(timestamp) % microseconds_per_second;
  if (fraction != 0) fill_digits(&out.append(".000000").back(), fraction);
  out += 'Z';
}

}  // namespace bwchain
