#include "compiler/program/cell.h"

#include <limits>

#include "compiler/program/values.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

constexpr auto as_datum = [](auto count) { return Datum::of_number(static_cast<std::int64_t>(count)); };

Outcome<Datum> read_record_mode(std::string_view cell) {
  if (cell.size() == 1 && std::string_view("NXRDA").contains(cell)) return Datum::of_number(cell.front());
  return fault("{} is not a record mode: write N, X, R, D, A or nothing", shown_cell(cell));
}

Outcome<Datum> read_numc(std::string_view cell, Type type) {
  if (!is_digits(cell)) {
    return fault("{} is not a {}, which holds only digits", shown_cell(cell), type);
  }
  Int128 number = 0;
  for (const char digit : cell) {
    if (number >= powers_of_ten[type.length - 1]) return fault("{} has more digits than {}", shown_cell(cell), type);
    number = number * 10 + (digit - '0');
  }
  return Datum::of_number(number);
}

/// For an int or a dec(p,s).
Outcome<Datum> fit_exactly(Decimal value, Type type, std::string_view cell) {
  const bool is_integer = type.kind == Kind::integer;
  if (value.scale > type.scale) value = without_trailing_zeros(value);
  if (value.scale > type.scale) {
    if (is_integer) return fault("{} is not a whole number", shown_cell(cell));
    return fault("{} has more decimal places than {}", shown_cell(cell), type);
  }
  const Int128 largest = is_integer ? std::numeric_limits<std::int64_t>::max() : powers_of_ten[type.length] - 1;
  const Int128 smallest = is_integer ? -largest - 1 : -largest;
  const Outcome<Int128> number = rescale(value, type.scale);
  if (!number || *number < smallest || *number > largest) return fault("{} does not fit {}", shown_cell(cell), type);
  return Datum::of_number(*number);
}

}  // namespace

Outcome<Datum> read_cell(std::string_view text, Type type, CellConventions conventions, Arena& arena) {
  if (type.is_text()) return convert(Datum::of_text(arena.copy(text)), string_type, type, arena);
  const std::string_view cell = without_blanks(text);
  if (cell.empty()) return Datum();
  switch (type.kind) {
    case Kind::boolean: return parse_bool(cell).transform(as_datum);
    case Kind::record_mode: return read_record_mode(cell);
    case Kind::numc: return read_numc(cell, type);
    case Kind::decimal: return parse_decimal(cell, conventions.decimal).transform(Datum::of_decimal);
    case Kind::real: return parse_real(cell, conventions.decimal).transform(Datum::of_real);
    case Kind::date: return parse_date(cell, conventions.date_order).transform(as_datum);
    case Kind::time: return parse_time(cell).transform(as_datum);
    case Kind::timestamp: return parse_timestamp(cell, conventions.date_order).transform(as_datum);
    default:
      ensure(type.kind == Kind::integer || type.kind == Kind::fixed);
      return parse_decimal(cell, conventions.decimal).and_then([&](Decimal value) {
        return fit_exactly(value, type, cell);
      });
  }
}

Outcome<Datum> read_cell(std::string_view text, Type type, Arena& arena) { return read_cell(text, type, {}, arena); }

}  // namespace bwchain
