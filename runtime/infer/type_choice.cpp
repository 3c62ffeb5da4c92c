#include "runtime/infer/type_choice.h"

#include <algorithm>
#include <optional>

#include "runtime/infer/draft.h"

namespace bwchain::inference {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
}

bool is_named_like_time(std::string_view name) { return mentions(name, {"tim", "zeit", "zet"}); }

bool is_named_like_date(std::string_view name) {
  return mentions(name, {"dat", "day", "valid", "created", "changed", "stamp", "begda", "endda"}) ||
         is_named_like_time(name);
}

bool is_named_like_amount(std::string_view name) {
  return mentions(name, {"amount", "price", "betrag", "preis", "netwr", "dmbtr", "wrbtr"});
}

bool may_be_numbers(const Profile& column) { return column.count > 0 && !column.has_outer_blank && !column.has_code; }
bool may_be_dates(const Profile& column) { return column.count > 0 && !column.has_outer_blank && column.longest > 1; }

Type text_type(const Profile& column) {
  if (column.has_outer_blank || column.count == 0) return string_type;
  const bool is_padded_code = column.is_digits && column.has_code && column.shortest == column.longest;
  if (is_padded_code && column.longest <= max_digits) return Type::chars(static_cast<int>(column.longest));
  for (const std::size_t length : {5, 10, 20, 40, 60, 120, 250}) {
    if (2 * length >= 3 * column.longest) return Type::chars(static_cast<int>(length));
  }
  return string_type;
}

std::optional<TypeChoice> as_dates(const Profile& column, std::string_view name, DateOrder order) {
  const bool fits_some = column.is_dated(DateOrder::day_first) || column.is_dated(DateOrder::month_first);
  if (!may_be_dates(column) || !fits_some) return std::nullopt;
  const auto doubtful = [&](std::string doubt) { return TypeChoice{text_type(column), std::move(doubt)}; };
  if (column.is_digits && !is_named_like_date(name)) {
    // A run of document numbers cannot leave a month without passing a day 32.
    constexpr std::size_t enough_to_be_sure = 10;
    if (column.has_unlikely_year || column.last_month == 0) return std::nullopt;
    if (column.count < enough_to_be_sure || column.first_month == column.last_month) {
      return doubtful(column.has_clock ? "may be a timestamp" : "may be a date");
    }
  }
  if (column.needs_order && order == DateOrder::unknown) {
    return doubtful("dates with the day or the month first; say which with --date");
  }
  if (!column.is_dated(order)) return doubtful("dates with day and month in another order");
  if (column.has_nanoseconds) return doubtful("a timestamp would drop the digits past the microsecond");
  return TypeChoice{column.has_clock ? timestamp_type : date_type};
}

std::optional<TypeChoice> as_numbers(const Profile& column, std::string_view name, DecimalMark mark) {
  constexpr int digits_of_an_int = 18;
  constexpr int digits_of_a_float = 17;
  constexpr int spare_digits = 3;
  if (!may_be_numbers(column) || !(column.with(DecimalMark::point).fits || column.with(DecimalMark::comma).fits)) {
    return std::nullopt;
  }
  const auto doubtful = [&](std::string doubt) { return TypeChoice{text_type(column), std::move(doubt)}; };
  if (column.has_mark && mark == DecimalMark::unknown) {
    return doubtful("numbers with a decimal point or a decimal comma; say which with --decimal");
  }
  const Profile::Numbers& numbers = column.with(mark);
  if (!numbers.fits) return doubtful("numbers with the other decimal mark");
  if (column.has_exponent && numbers.significant_digits <= digits_of_a_float) return TypeChoice{float_type};
  const bool fits_an_int = numbers.scale == 0 && numbers.whole_digits <= digits_of_an_int;
  if (fits_an_int && !is_named_like_amount(name)) return TypeChoice{int_type};
  if (column.is_digits && !fits_an_int) return std::nullopt;
  if (numbers.whole_digits + numbers.scale > most_decimal_digits) return doubtful("more digits than a dec holds");
  const int scale = std::min(std::max(numbers.scale, 2), most_decimal_digits - numbers.whole_digits);
  for (const int digits : {17, 23}) {
    if (numbers.whole_digits + spare_digits + scale <= digits) return TypeChoice{Type::fixed(digits, scale)};
  }
  return TypeChoice{Type::fixed(most_decimal_digits, scale)};
}

template <typename Convention>
Convention proven(std::span<const Profile> columns, Convention one, Convention other, auto fits) {
  const auto is_proven = [&](Convention right, Convention wrong) {
    return std::ranges::any_of(columns,
                               [&](const Profile& column) { return fits(column, right) && !fits(column, wrong); });
  };
  if (is_proven(one, other) == is_proven(other, one)) return Convention::unknown;
  return is_proven(one, other) ? one : other;
}

}  // namespace

CellConventions proven_conventions(std::span<const Profile> columns) {
  return {
      proven(columns, DecimalMark::point, DecimalMark::comma,
             [](const Profile& column, DecimalMark mark) { return may_be_numbers(column) && column.with(mark).fits; }),
      proven(columns, DateOrder::day_first, DateOrder::month_first,
             [](const Profile& column, DateOrder order) { return may_be_dates(column) && column.is_dated(order); })};
}

TypeChoice choose_type(const Profile& column, std::string_view name, CellConventions conventions) {
  if (column.count == 0) return {string_type, "empty in this file"};
  if (column.has_outer_blank) return {string_type};
  if (column.is_bool) return {bool_type};
  if (column.is_time && column.longest > 1 && (!column.is_digits || is_named_like_time(name))) return {time_type};
  if (std::optional<TypeChoice> dates = as_dates(column, name, conventions.date_order)) return *std::move(dates);
  if (std::optional<TypeChoice> numbers = as_numbers(column, name, conventions.decimal)) return *std::move(numbers);
  if (column.words == 0 || 2 * column.words >= column.count) return {text_type(column)};
  return {text_type(column),
          fmt::format("figures, but for {} such as {}", column.words, shown_cell(column.first_word, 20))};
}

}  // namespace bwchain::inference
