#include "compiler/program/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "compiler/program/cell.h"
#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

bool is_whole(Type type) { return type.kind == Kind::integer || type.kind == Kind::numc; }

template <typename Moment>
Datum of_moment(Moment moment) {
  return Datum::of_number(std::to_underlying(moment));
}

template <typename T>
int three_way(T left, T right) {
  return (left > right) - (left < right);
}

Outcome<Datum> to_text(std::string_view text, Type to, Arena& arena) {
  return fit_text(text, to, arena).transform(Datum::of_text);
}

Outcome<Datum> to_text(Datum value, Type from, Type to, Arena& arena) {
  thread_local std::string text;  // Keeps its memory from one row to the next.
  text.clear();
  print_value(text, value, from);
  return to_text(arena.copy(text), to, arena);
}

auto misfit(Datum value, Type from, Type to) { return fault("{} does not fit {}", printed(value, from), to); }

Outcome<Datum> to_number(Datum value, Type from, Type to) {
  Decimal number = value.decimal(from);
  if (from.kind == Kind::date) {
    number.coefficient = to_yyyymmdd(static_cast<Date>(value.number));
  } else if (from.kind == Kind::real) {
    const Outcome<Decimal> shortest = to_decimal(value.real);
    if (!shortest) return misfit(value, from, to);
    number = *shortest;
  }
  if (to.kind == Kind::real) return Datum::of_real(to_double(number));
  if (to.kind == Kind::decimal) return Datum::of_decimal(number);
  const Outcome<Int128> coefficient = rescale(number, to.scale);
  if (!coefficient || !holds(to, *coefficient)) return misfit(value, from, to);
  return Datum::of_number(*coefficient);
}

Outcome<Datum> number_to_date(Datum value, Type from) {
  if (holds(int_type, value.number)) {
    if (const std::optional<Date> date = from_yyyymmdd(value.integer())) return of_moment(*date);
  }
  return fault("{} is not a date in the form YYYYMMDD", printed(value, from));
}

}  // namespace

Outcome<std::string_view> fit_text(std::string_view text, Type to, Arena& arena) {
  if (to.kind == Kind::string) return text;
  text = without_trailing_blanks(text);
  const std::string_view kept = to.alpha != 0 ? alpha_in(arena, text, to.alpha) : text;
  if (kept.size() > to.length && to.length != Type::any_length && character_count(kept) > to.length) {
    return fault("{} is longer than {}", shown_cell(text), Type::chars(to.length));
  }
  return kept;
}

bool holds(Type type, Int128 coefficient) {
  if (type.kind == Kind::integer) return coefficient == static_cast<std::int64_t>(coefficient);
  const Int128 limit = powers_of_ten[std::min<int>(type.length, max_digits)];
  return coefficient < limit && (type.kind == Kind::numc ? coefficient >= 0 : coefficient > -limit);
}

bool can_convert(Type from, Type to) {
  if (from.kind == Kind::none || to.kind == Kind::none) return false;
  if (from.kind == to.kind || from.is_text() || to.is_text()) return true;
  if (from.kind == Kind::date) return to.kind == Kind::timestamp || is_whole(to);
  if (from.kind == Kind::timestamp) return to.kind == Kind::date || to.kind == Kind::time;
  if (to.kind == Kind::date) return is_whole(from);
  return from.is_numeric() && to.is_numeric();
}

Outcome<Datum> convert(Datum value, Type from, Type to, Arena& arena) {
  if (from.is_text()) return to.is_text() ? to_text(value.text(), to, arena) : read_cell(value.text(), to, arena);
  if (to.is_text()) return to_text(value, from, to, arena);
  if (from == to) return value;
  ensure(can_convert(from, to));
  if (to.is_numeric()) return to_number(value, from, to);
  if (is_whole(from)) return number_to_date(value, from);
  if (from.kind == Kind::date) return of_moment(midnight_of(static_cast<Date>(value.number)));
  const Timestamp timestamp{value.integer()};
  return to.kind == Kind::date ? of_moment(date_of(timestamp)) : of_moment(time_of(timestamp));
}

void print_value(std::string& out, Datum value, Type type) {
  switch (type.kind) {
    case Kind::none: return;
    case Kind::boolean: out += value.number != 0 ? "true" : "false"; return;
    case Kind::record_mode: out.append(value.number != 0 ? 1 : 0, static_cast<char>(value.number)); return;
    case Kind::numc: out.append(std::max(type.length - digit_count(value.number), 0), '0'); [[fallthrough]];
    case Kind::integer:
    case Kind::fixed:
    case Kind::decimal: return print_decimal(out, value.decimal(type));
    case Kind::real: fmt::format_to(std::back_inserter(out), "{}", value.real); return;
    case Kind::date: return print_date(out, static_cast<Date>(value.number));
    case Kind::time: return print_time(out, static_cast<Time>(value.number));
    case Kind::timestamp: return print_timestamp(out, Timestamp{value.integer()});
    case Kind::chars:
    case Kind::string: out += value.text(); return;
  }
}

std::string printed(Datum value, Type type) {
  std::string text;
  print_value(text, value, type);
  return text;
}

int compare(Datum left, Datum right, Type type) {
  // UTF-8 sorts by code points when its bytes are compared unsigned, as they are here.
  if (type.is_text()) return left.text().compare(right.text());
  if (type.kind == Kind::real) return three_way(left.real, right.real);
  if (type.kind == Kind::decimal) return compare(left.decimal(type), right.decimal(type));
  return three_way(left.number, right.number);
}

bool is_initial(Datum value, Type type) {
  if (type.is_text()) return value.text().empty();
  return type.kind == Kind::real ? value.real == 0 : value.number == 0;
}

}  // namespace bwchain
