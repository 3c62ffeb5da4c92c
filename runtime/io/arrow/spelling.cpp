#include "runtime/io/arrow/spelling.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "compiler/program/record.h"
#include "runtime/io/arrow/arrow_column.h"
#include "runtime/io/cell_rows.h"

namespace bwchain {
namespace {

using Family = ArrowType::Family;

/// For a little-endian integer of up to 256 bits.
std::string exact_numeral(std::string_view bytes, bool is_signed, int scale) {
  const bool is_negative = is_signed && (bytes.back() & 0x80) != 0;
  std::array<std::uint64_t, 4> words{};
  words.fill(is_negative ? ~std::uint64_t{0} : 0);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  for (bool carry = true; std::uint64_t& word : words) {
    if (!is_negative) break;
    word = ~word + carry;
    carry = carry && word == 0;
  }
  std::string digits;
  constexpr std::uint64_t group = 1'000'000'000'000'000'000;
  while (words != decltype(words){}) {
    UInt128 rest = 0;
    for (std::size_t index = words.size(); index-- > 0;) {
      rest = rest << 64 | words[index];
      words[index] = static_cast<std::uint64_t>(rest / group);
      rest %= group;
    }
    digits.insert(0, fmt::format("{:018}", static_cast<std::uint64_t>(rest)));
  }
  digits.append(std::max(-scale, 0), '0');
  digits.erase(0, digits.find_first_not_of('0'));
  digits = fmt::format("{:0>{}}", digits, std::max(scale, 0) + 1);
  if (scale > 0) digits.insert(digits.size() - scale, ".");
  return is_negative ? "-" + digits : digits;
}

/// The shortest that reads back as the same value, and without an exponent where a decimal holds it.
Outcome<std::string> real_numeral(std::string_view bytes, Type to) {
  const double value = widened_real(bytes) + 0.0;
  if (std::isnan(value)) return fault("NaN is not a number");
  if (std::isinf(value)) return fault("infinity is not a number");
  const bool is_single = bytes.size() == sizeof(float) && to.kind != Kind::real;
  std::string numeral = is_single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (!numeral.contains('e')) return numeral;
  if (const Outcome<Decimal> decimal = parse_decimal(numeral, DecimalMark::point)) {
    numeral.clear();
    print_decimal(numeral, *decimal);
  }
  return numeral;
}

bool survives_as_float(std::string_view numeral) {
  const Outcome<Decimal> exact = parse_decimal(numeral, DecimalMark::point);
  if (!exact) return false;
  const double nearest = to_double(*exact);
  if (exact->scale == 0 && static_cast<Int128>(nearest) == exact->coefficient) return true;
  const Outcome<Decimal> back = to_decimal(nearest);
  return back && compare(*exact, *back) == 0;
}

void spell_number(std::string& out, std::string numeral, Type to, DecimalMark mark) {
  if (to.is_number()) {
    std::ranges::replace(numeral, '.', static_cast<char>(mark));
  } else if (!to.is_text() && numeral.contains('.') && !numeral.contains('e')) {
    numeral.erase(numeral.find_last_not_of('0') + 1);
    if (numeral.ends_with('.')) numeral.pop_back();
  }
  // As a number, the time 093000 has lost its zero.
  constexpr std::size_t digits_of_a_time = 6;
  if (to.kind == Kind::time && numeral.size() < digits_of_a_time && std::ranges::all_of(numeral, is_cell_digit)) {
    out.append(digits_of_a_time - numeral.size(), '0');
  }
  out += numeral;
}

/// A timestamp's parser would drop digits past the microsecond.
Outcome<void> require_microseconds(std::string_view cell) {
  const std::size_t point = cell.find('.');
  if (point == std::string_view::npos || cell.find_last_of("123456789") <= point + 6) return {};
  return fault("{} is finer than the microseconds of a timestamp; a `string` field can hold it", shown_cell(cell));
}

void print_clock(std::string& out, std::int64_t ticks, int scale) {
  const auto per_second = static_cast<std::int64_t>(powers_of_ten[scale]);
  print_time(out, static_cast<Time>(ticks / per_second));
  if (ticks % per_second != 0) out += fmt::format(".{:0{}}", ticks % per_second, scale);
}

Outcome<void> spell_moment(std::string& out, std::string_view bytes, const ArrowType& from, Type to) {
  const Int128 count = load_number(bytes.data(), bytes.size());
  const bool counts_days = from.family == Family::date && from.width == 4;
  const std::int64_t per_day =
      counts_days ? 1 : std::to_underlying(Time::end_of_day) * static_cast<std::int64_t>(powers_of_ten[from.scale]);
  if (from.family == Family::time) {
    if (count < 0 || count > per_day) return fault("the time is not between 00:00:00 and 24:00:00");
    print_clock(out, static_cast<std::int64_t>(count), from.scale);
    return {};
  }
  const auto rest = static_cast<std::int64_t>(count % per_day);
  const Int128 day = count / per_day - (rest < 0) + std::to_underlying(Date::unix_epoch);
  if (day < 1 || day > std::to_underlying(Date::last)) return fault("the value is outside the years 1 to 9999");
  const std::size_t start = out.size();
  print_date(out, static_cast<Date>(day));
  if (from.family == Family::date && rest == 0) return {};
  out += 'T';
  print_clock(out, rest < 0 ? rest + per_day : rest, from.scale);
  if (from.has_zone) out += 'Z';
  return to.is_text() ? Outcome<void>() : require_microseconds(std::string_view(out).substr(start));
}

void spell_uuid(std::string& out, std::string_view bytes) {
  const auto hex = [&](std::size_t start, std::size_t count) {
    return fmt::format("{:02x}", fmt::join(std::as_bytes(std::span(bytes.substr(start, count))), ""));
  };
  out += fmt::format("{}-{}-{}-{}-{}", hex(0, 4), hex(4, 2), hex(6, 2), hex(8, 2), hex(10, 6));
}

}  // namespace

double widened_real(std::string_view bytes) {
  if (bytes.size() == sizeof(double)) return load<double>(bytes.data());
  if (bytes.size() == sizeof(float)) return load<float>(bytes.data());
  return load<_Float16>(bytes.data());
}

Outcome<void> spell_value(std::string& out, std::string_view bytes, const ArrowType& from, Type to, DecimalMark mark) {
  switch (from.family) {
    case Family::boolean:
      out += bytes.front() != 0 ? (to.is_numeric() ? "1" : "true") : (to.is_numeric() ? "0" : "false");
      return {};
    case Family::signed_integer:
    case Family::unsigned_integer:
    case Family::decimal: {
      const std::string numeral = exact_numeral(bytes, from.family != Family::unsigned_integer, from.scale);
      if (to.kind == Kind::real && !survives_as_float(numeral)) {
        return fault("{} has more digits than a float", shown_cell(numeral));
      }
      spell_number(out, numeral, to, mark);
      return to.kind == Kind::timestamp ? require_microseconds(numeral) : Outcome<void>();
    }
    case Family::real:
      return real_numeral(bytes, to).transform(
          [&](const std::string& numeral) { spell_number(out, numeral, to, mark); });
    case Family::date:
    case Family::time:
    case Family::timestamp: return spell_moment(out, bytes, from, to);
    case Family::uuid: spell_uuid(out, bytes); return {};
    default:
      if (bytes.size() > max_cell_size) return fault("the cell takes more than {} MiB", max_cell_size >> 20);
      if (!is_utf8(bytes)) return fault("the cell holds bytes that are not UTF-8 text");
      out += bytes;
      return {};
  }
}

}  // namespace bwchain
