#pragma once

#include <string>
#include <string_view>

#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/decimal.h"
#include "stdlib/primitives/outcome.h"

/// Values as people and programs spell them in files. Each parser takes a cell that is not empty and has no blanks
/// around it, and reads nothing past its end.
namespace bwchain {

/// The other mark may group digits in threes, as may blanks and apostrophes.
enum class DecimalMark : char { unknown = 0, point = '.', comma = ',' };

/// Of dates such as 02/03/2026. Those with dots always have the day first.
enum class DateOrder : char { unknown, day_first, month_first };

/// While one of these is unknown, a value that depends on it is a fault.
struct CellConventions {
  DecimalMark decimal = DecimalMark::point;
  DateOrder date_order = DateOrder::unknown;
};

constexpr bool is_cell_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_cell_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view without_blanks(std::string_view cell) {
  while (!cell.empty() && is_cell_blank(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && is_cell_blank(cell.back())) cell.remove_suffix(1);
  return cell;
}

/// Removes `prefix`, given in lower case, if `text` starts with it in either case.
bool skip_prefix(std::string_view& text, std::string_view prefix);

/// Removes the digits that `text` starts with, and returns them.
std::string_view take_digits(std::string_view& text);

/// Appends UTF-8 with its control characters spelled `\n`, `\r`, `\t` or `\u001b`.
void append_visibly(std::string& out, std::string_view text);

/// For a message: in backticks, safe for a terminal, and cut short after `limit` bytes.
std::string shown_cell(std::string_view cell, std::size_t limit = 80);

/// Exact, with the decimal places that are written.
Outcome<Decimal> parse_decimal(std::string_view cell, DecimalMark mark);
Outcome<double> parse_real(std::string_view cell, DecimalMark mark);
Outcome<bool> parse_bool(std::string_view cell);

Outcome<Date> parse_date(std::string_view cell, DateOrder order);
Outcome<Time> parse_time(std::string_view cell);

/// Without an offset it is UTC. Digits past the microsecond are dropped.
Outcome<Timestamp> parse_timestamp(std::string_view cell, DateOrder order);

/// The only convention under which the cell is a number, or starts with a date; else unknown.
DecimalMark proven_decimal_mark(std::string_view cell);
DateOrder proven_date_order(std::string_view cell);

/// Whether the cell starts with a date whose day and month only an order tells apart.
bool needs_date_order(std::string_view cell);

}  // namespace bwchain
