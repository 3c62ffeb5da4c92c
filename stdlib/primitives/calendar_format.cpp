#include "stdlib/primitives/calendar_format.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

struct DatePart {
  std::string_view placeholder;
  int CivilDate::* number;
};

constexpr std::array<DatePart, 3> date_parts{
    {{"YYYY", &CivilDate::year}, {"MM", &CivilDate::month}, {"DD", &CivilDate::day}}};

const DatePart* leading_part(std::string_view format) {
  const auto* const part =
      std::ranges::find_if(date_parts, [&](const DatePart& each) { return format.starts_with(each.placeholder); });
  return part == date_parts.end() ? nullptr : part;
}

std::optional<CivilDate> read_parts(std::string_view text, std::string_view format) {
  CivilDate civil{0, 1, 1};
  bool all_zeros = true;
  for (bool after_part = false; !format.empty();) {
    const DatePart* const part = leading_part(format);
    if (!part) {
      if (!text.starts_with(format.front())) return std::nullopt;
      text.remove_prefix(1);
      format.remove_prefix(1);
      after_part = false;
      continue;
    }
    const std::size_t width = part->placeholder.size();
    format.remove_prefix(width);
    unsigned number = 0;
    const std::string_view head = text.substr(0, width);
    const auto digits = static_cast<std::size_t>(std::from_chars(head.begin(), head.end(), number).ptr - head.begin());
    // A month or day may lack its leading zero where separators leave no doubt.
    const bool may_be_short = part->number != &CivilDate::year && !after_part && !leading_part(format);
    if (digits < (may_be_short ? 1 : width)) return std::nullopt;
    text.remove_prefix(digits);
    civil.*part->number = static_cast<int>(number);
    all_zeros = all_zeros && number == 0;
    after_part = true;
  }
  if (!text.empty()) return std::nullopt;
  return all_zeros ? CivilDate{} : civil;
}

}  // namespace

Outcome<Date> parse_date(std::string_view text, std::string_view format) {
  if (!format.contains("YYYY")) return fault("the date format `{}` has no YYYY", format);
  text = trimmed(text);
  if (text.empty()) return Date::initial;
  if (const std::optional<CivilDate> civil = read_parts(text, format)) {
    if (const std::optional<Date> date = to_date_or_initial(*civil)) return *date;
  }
  return fault("{} is not a date in the form {}", shown_cell(text), format);
}

std::string_view format_date(Arena& arena, Date date, std::string_view format) {
  if (date == Date::initial) return format.substr(0, 0);
  const CivilDate civil = to_civil(date);
  char* const start = arena.allocate(format.size());
  for (char* end = start; end != start + format.size();) {
    const std::string_view rest = format.substr(end - start);
    if (const DatePart* const part = leading_part(rest)) {
      end = fmt::format_to(end, "{:0{}}", civil.*part->number, part->placeholder.size());
    } else {
      *end++ = rest.front();
    }
  }
  return {start, format.size()};
}

}  // namespace bwchain
