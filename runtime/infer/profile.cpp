#include "runtime/infer/profile.h"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "stdlib/primitives/text.h"

namespace bwchain::inference {
namespace {

constexpr std::size_t longest_date = 10;
constexpr std::size_t compact_date = 8;

int digit_count(Int128 number) {
  return static_cast<int>(std::ranges::upper_bound(powers_of_ten, number < 0 ? -number : number) -
                          std::begin(powers_of_ten));
}

void raise(auto& highest, auto value) { highest = std::max(highest, value); }

bool is_code(std::string_view cell) {
  const bool has_mark = cell.find_first_of(".,") != std::string_view::npos;
  if (cell.starts_with('+') && !has_mark) return true;
  skip_prefix(cell, "-");
  if (cell.size() > 1 && cell.front() == '0' && is_cell_digit(cell[1])) return true;
  take_digits(cell);
  return skip_prefix(cell, "e") && is_digits(cell);
}

bool has_digits_past_microseconds(std::string_view cell) {
  constexpr std::size_t kept = 6;
  const std::size_t mark = cell.find_first_of(".,", longest_date);
  if (mark == std::string_view::npos) return false;
  cell.remove_prefix(mark + 1);
  return take_digits(cell).find_first_not_of('0', kept) != std::string_view::npos;
}

}  // namespace

void Profile::add(std::string_view cell) {
  if (cell.empty()) return;
  const std::size_t length = character_count(cell);
  ++count;
  shortest = std::min(shortest, length);
  raise(longest, length);
  has_outer_blank |= without_blanks(cell).size() != cell.size();
  if (has_outer_blank) return;

  const bool has_only_digits = bwchain::is_digits(cell);
  is_digits &= has_only_digits;
  if (!has_only_digits && cell.find_first_not_of("0123456789+-., ") != std::string_view::npos) {
    ++words;
    add_word(cell);
  }
  if (numbers[0].fits || numbers[1].fits) add_number(cell, has_only_digits);
  if (dated[0] || dated[1]) add_date(cell, has_only_digits);
  is_time = is_time && parse_time(cell);
  is_bool = is_bool && length > 1 && parse_bool(cell);
}

void Profile::add_word(std::string_view word) {
  if (first_word.empty() || word < first_word) first_word = word;
}

void Profile::add_number(std::string_view cell, bool has_only_digits) {
  has_code |= is_code(cell);
  const bool is_scientific = !has_only_digits && cell.find_first_of("eE") != std::string_view::npos;
  has_exponent |= is_scientific;
  has_mark |= !has_only_digits && cell.find_first_of(".,") != std::string_view::npos;
  for (const DecimalMark mark : {DecimalMark::point, DecimalMark::comma}) {
    Numbers& seen = numbers[mark == DecimalMark::comma];
    if (!seen.fits) continue;
    if (has_only_digits) {
      const auto digits = static_cast<int>(std::min<std::size_t>(cell.size(), max_digits));
      raise(seen.whole_digits, digits);
      raise(seen.significant_digits, digits);
    } else if (const Outcome<Decimal> number = parse_decimal(cell, mark)) {
      raise(seen.whole_digits, digit_count(number->coefficient) - number->scale);
      raise(seen.scale, number->scale);
      if (!is_scientific) raise(seen.significant_digits, digit_count(number->coefficient));
    } else {
      seen.fits = is_scientific && parse_real(cell, mark);
      seen.whole_digits = max_digits;
    }
    if (is_scientific) {
      const std::string_view mantissa = cell.substr(0, cell.find_first_of("eE"));
      raise(seen.significant_digits, static_cast<int>(std::ranges::count_if(mantissa, is_cell_digit)));
    }
  }
}

void Profile::add_date(std::string_view cell, bool has_only_digits) {
  const bool depends_on_order = needs_date_order(cell);
  needs_order |= depends_on_order;
  const bool with_day_first = parse_timestamp(cell, DateOrder::day_first).has_value();
  dated[0] &= with_day_first;
  dated[1] &= depends_on_order ? parse_timestamp(cell, DateOrder::month_first).has_value() : with_day_first;
  has_clock |=
      cell.size() > longest_date || !parse_date(cell, with_day_first ? DateOrder::day_first : DateOrder::month_first);
  has_nanoseconds |= has_digits_past_microseconds(cell);
  if (!has_only_digits || cell.size() < compact_date) return;

  int day = 0;
  std::from_chars(cell.begin(), cell.begin() + compact_date, day);
  if (day == 0) return;
  const int year = day / 10'000;
  const bool stands_for_open_end = day % 10'000 == 101 || day % 10'000 == 1231;
  has_unlikely_year |= (year < 1900 || year > 2200) && !stands_for_open_end;
  first_month = std::min(first_month, day / 100);
  raise(last_month, day / 100);
}

void Profile::allow_for_points() {
  if (numbers[0].fits) raise(numbers[1].scale, numbers[0].scale);
}

void Profile::merge(const Profile& other) {
  count += other.count;
  words += other.words;
  if (other.words > 0) add_word(other.first_word);
  shortest = std::min(shortest, other.shortest);
  raise(longest, other.longest);
  first_month = std::min(first_month, other.first_month);
  raise(last_month, other.last_month);
  for (const auto any :
       {&Profile::has_outer_blank, &Profile::has_code, &Profile::has_mark, &Profile::has_exponent,
        &Profile::needs_order, &Profile::has_clock, &Profile::has_nanoseconds, &Profile::has_unlikely_year}) {
    this->*any |= other.*any;
  }
  for (const auto all : {&Profile::is_digits, &Profile::is_time, &Profile::is_bool}) this->*all &= other.*all;
  for (const std::size_t way : {0, 1}) {
    dated[way] &= other.dated[way];
    numbers[way].fits &= other.numbers[way].fits;
    for (const auto most : {&Numbers::whole_digits, &Numbers::scale, &Numbers::significant_digits}) {
      raise(numbers[way].*most, other.numbers[way].*most);
    }
  }
}

}  // namespace bwchain::inference
