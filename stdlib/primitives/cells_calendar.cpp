#include <optional>
#include <utility>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

constexpr int seconds_per_day = std::to_underlying(Time::end_of_day);

int value_of(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

bool is_one_or_two(std::string_view digits) { return digits.size() == 1 || digits.size() == 2; }

struct WrittenDate {
  CivilDate civil;  ///< As if the day came first.
  bool order_is_open = false;

  bool needs_order() const { return order_is_open && civil.day != civil.month; }

  DateOrder proven_order() const {
    if (!order_is_open || (civil.day > 12) == (civil.month > 12)) return DateOrder::unknown;
    return civil.day > 12 ? DateOrder::day_first : DateOrder::month_first;
  }
};

std::optional<WrittenDate> take_date(std::string_view& text) {
  const std::string_view whole = text;
  const std::string_view first = take_digits(text);
  // A spreadsheet turns SAP's 00000000 into 0.
  if (whole == "0") return WrittenDate{};
  if (first.size() == 8 || first.size() == 14) {
    text = whole.substr(8);
    return WrittenDate{{value_of(first.substr(0, 4)), value_of(first.substr(4, 2)), value_of(first.substr(6, 2))}};
  }
  const std::string_view separator = text.substr(0, 1);
  if (separator != "-" && separator != "/" && separator != ".") return std::nullopt;
  text.remove_prefix(1);
  const std::string_view second = take_digits(text);
  if (!is_one_or_two(second) || !skip_prefix(text, separator)) return std::nullopt;
  const std::string_view third = take_digits(text);
  if (first.size() == 4 && is_one_or_two(third)) {
    return WrittenDate{{value_of(first), value_of(second), value_of(third)}};
  }
  if (!is_one_or_two(first) || third.size() != 4) return std::nullopt;
  return WrittenDate{{value_of(third), value_of(second), value_of(first)}, separator != "."};
}

Outcome<Date> resolve(WrittenDate written, DateOrder order, std::string_view cell) {
  CivilDate& civil = written.civil;
  if (civil.year == 0 && civil.month == 0 && civil.day == 0) return Date::initial;
  if (written.needs_order()) {
    if (order == DateOrder::unknown) order = written.proven_order();
    if (order == DateOrder::unknown && civil.day <= 12) {
      return fault("{} may have the day or the month first", shown_cell(cell));
    }
    if (order == DateOrder::month_first) std::swap(civil.day, civil.month);
  }
  if (const std::optional<Date> date = to_date(civil)) return *date;
  return fault("{} is not a date: there is no day {} in month {} of {}", shown_cell(cell), civil.day, civil.month,
               civil.year);
}

int take_microseconds(std::string_view& text) {
  if (text.size() < 2 || (text[0] != '.' && text[0] != ',') || !is_cell_digit(text[1])) return 0;
  text.remove_prefix(1);
  const std::string_view digits = take_digits(text).substr(0, 6);
  return value_of(digits) * static_cast<int>(powers_of_ten[6 - digits.size()]);
}

/// Microseconds since midnight.
std::optional<std::int64_t> take_clock(std::string_view& text) {
  std::string_view hours = take_digits(text);
  std::string_view minutes;
  std::string_view seconds = "00";
  int microseconds = 0;
  if (hours.size() == 6) {
    seconds = hours.substr(4);
    minutes = hours.substr(2, 2);
    hours = hours.substr(0, 2);
    microseconds = take_microseconds(text);
  } else if (skip_prefix(text, ":")) {
    minutes = take_digits(text);
    if (skip_prefix(text, ":")) {
      seconds = take_digits(text);
      microseconds = take_microseconds(text);
    }
  }
  if (!is_one_or_two(hours) || minutes.size() != 2 || seconds.size() != 2) return std::nullopt;
  int hour = value_of(hours);
  text = without_blanks(text);
  if (const bool afternoon = skip_prefix(text, "pm"); afternoon || skip_prefix(text, "am")) {
    if (hour > 12) return std::nullopt;
    hour = hour % 12 + (afternoon ? 12 : 0);
  }
  const std::int64_t second = (hour * 60 + value_of(minutes)) * 60 + value_of(seconds);
  const std::int64_t clock = second * microseconds_per_second + microseconds;
  if (value_of(minutes) > 59 || value_of(seconds) > 59 || clock > microseconds_per_day) return std::nullopt;
  return clock;
}

/// Seconds ahead of UTC, for a text that holds a zone or nothing.
std::optional<int> zone_offset(std::string_view text) {
  text = without_blanks(text);
  if (skip_prefix(text, "z") || skip_prefix(text, "utc") || text.empty()) {
    return text.empty() ? std::optional(0) : std::nullopt;
  }
  const bool behind = skip_prefix(text, "-");
  if (!behind && !skip_prefix(text, "+")) return std::nullopt;
  std::string_view hours = take_digits(text);
  std::string_view minutes = "00";
  if (hours.size() == 4) {
    minutes = hours.substr(2);
    hours = hours.substr(0, 2);
  } else if (skip_prefix(text, ":")) {
    minutes = take_digits(text);
  }
  if (hours.size() != 2 || minutes.size() != 2 || !text.empty()) return std::nullopt;
  if (value_of(hours) > 23 || value_of(minutes) > 59) return std::nullopt;
  return (value_of(hours) * 60 + value_of(minutes)) * (behind ? -60 : 60);
}

struct WrittenMoment {
  WrittenDate date;
  std::int64_t clock = 0;
  int offset = 0;
};

std::optional<WrittenMoment> scan_moment(std::string_view text) {
  const std::optional<WrittenDate> date = take_date(text);
  if (!date) return std::nullopt;
  if (text.empty()) return WrittenMoment{*date};
  if (!skip_prefix(text, "t")) text = without_blanks(text);
  const std::optional<std::int64_t> clock = take_clock(text);
  const std::optional<int> offset = zone_offset(text);
  if (!clock || !offset) return std::nullopt;
  return WrittenMoment{*date, *clock, *offset};
}

}  // namespace

Outcome<Date> parse_date(std::string_view cell, DateOrder order) {
  const std::optional<WrittenMoment> moment = scan_moment(cell);
  if (!moment) return fault("{} is not a date such as 2026-03-02, 20260302 or 02.03.2026", shown_cell(cell));
  if (moment->clock != 0) return fault("{} has a time of day, which a date cannot hold", shown_cell(cell));
  return resolve(moment->date, order, cell);
}

Outcome<Time> parse_time(std::string_view cell) {
  if (cell == "0") return Time::midnight;
  std::string_view rest = cell;
  const std::optional<std::int64_t> clock = take_clock(rest);
  if (!clock || !rest.empty() || *clock % microseconds_per_second != 0) {
    return fault("{} is not a time from 00:00:00 to 24:00:00", shown_cell(cell));
  }
  return static_cast<Time>(*clock / microseconds_per_second);
}

Outcome<Timestamp> parse_timestamp(std::string_view cell, DateOrder order) {
  if (cell == "0.0000000" || cell == "0,0000000") return Timestamp::initial;
  const std::optional<WrittenMoment> moment = scan_moment(cell);
  if (!moment) return fault("{} is not a timestamp such as 2026-03-02T14:30:00Z", shown_cell(cell));
  const Outcome<Date> date = resolve(moment->date, order, cell);
  if (!date) return std::unexpected(date.error());
  if (*date == Date::initial && moment->clock == 0) return Timestamp::initial;
  const std::int64_t seconds = std::int64_t{std::to_underlying(*date)} * seconds_per_day - moment->offset;
  const std::int64_t count = seconds * microseconds_per_second + moment->clock;
  const std::int64_t day = count / microseconds_per_day;
  if (*date == Date::initial || day < 1 || day > std::to_underlying(Date::last)) {
    return fault("{} is outside the years 1 to 9999", shown_cell(cell));
  }
  return static_cast<Timestamp>(count);
}

DateOrder proven_date_order(std::string_view cell) {
  const std::optional<WrittenDate> date = take_date(cell);
  return date ? date->proven_order() : DateOrder::unknown;
}

bool needs_date_order(std::string_view cell) {
  const std::optional<WrittenDate> date = take_date(cell);
  return date && date->needs_order();
}

}  // namespace bwchain
