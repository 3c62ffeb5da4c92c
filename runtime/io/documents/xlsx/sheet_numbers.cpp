#include "runtime/io/documents/xlsx/sheet_numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

using Shows = NumberFormat::Shows;

constexpr std::int32_t epoch_1904 = epoch_1900 + 1462;
constexpr double past_last_serial = std::to_underlying(Date::last) - epoch_1900 + 1;
constexpr std::int64_t milliseconds_per_day = microseconds_per_day / 1000;

/// Whether Excel would show these very digits. A long whole number that another program wrote keeps all of its own.
bool is_as_shown(std::string_view stored) {
  skip_prefix(stored, "-");
  const std::string_view whole = take_digits(stored);
  if (whole.empty() || (whole.size() > 1 && whole.front() == '0')) return false;
  if (stored.empty()) return true;
  if (!skip_prefix(stored, ".")) return false;
  const std::string_view fraction = take_digits(stored);
  return stored.empty() && !fraction.empty() && fraction.back() != '0' &&
         whole.size() + fraction.size() <= digits_in_a_sheet;
}

std::string as_shown(double number) {
  constexpr int most_zeros = 30;
  if (number == 0) return "0";
  const std::string scientific = fmt::format("{:.{}e}", std::abs(number), digits_in_a_sheet - 1);
  const int whole_digits = std::stoi(scientific.substr(digits_in_a_sheet + 2)) + 1;
  if (std::abs(whole_digits) > most_zeros) return fmt::format("{:.{}g}", number, digits_in_a_sheet);
  std::string digits = scientific.front() + scientific.substr(2, digits_in_a_sheet - 1);
  digits.resize(digits.find_last_not_of('0') + 1);
  if (whole_digits <= 0) {
    digits.insert(0, "0." + std::string(-whole_digits, '0'));
  } else if (whole_digits < std::ssize(digits)) {
    digits.insert(whole_digits, ".");
  } else {
    digits.resize(whole_digits, '0');
  }
  return number < 0 ? '-' + digits : digits;
}

std::string clock_of(std::int64_t milliseconds) {
  const std::int64_t seconds = milliseconds / 1000;
  std::string clock = fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (milliseconds % 1000 != 0) clock += fmt::format(".{:03}", milliseconds % 1000);
  return clock;
}

/// Excel keeps times to the millisecond; the rest is the error of the double.
Outcome<std::string> spell_serial(double serial, Shows shows, bool counts_from_1904) {
  const auto out_of_range = [&] { return fault("`{}` is no date or time that a sheet can hold", as_shown(serial)); };
  if (serial < 0 || serial >= past_last_serial) return out_of_range();
  const std::int64_t milliseconds = std::llround(serial * milliseconds_per_day);
  const auto days = static_cast<std::int32_t>(milliseconds / milliseconds_per_day);
  const std::int64_t clock = milliseconds % milliseconds_per_day;
  if (shows == Shows::duration || (shows == Shows::time && milliseconds <= milliseconds_per_day)) {
    return clock_of(milliseconds);
  }
  std::string text;
  if (!counts_from_1904 && days == 0) return clock == 0 ? text : clock_of(clock);
  if (!counts_from_1904 && days == first_true_serial - 1) return fault("there is no 29 February 1900");
  const Date date{counts_from_1904 ? epoch_1904 + days : epoch_1900 + days + (days < first_true_serial)};
  if (date > Date::last) return out_of_range();
  print_date(text, date);
  return clock == 0 && shows == Shows::date ? text : text + 'T' + clock_of(clock);
}

/// A number without a format is a serial too if its field says so, unless it is SAP's 20260302, 143000 or 0.
Shows meaning_of(double number, Kind kind) {
  if (number > 0 && number < past_last_serial && (kind == Kind::date || kind == Kind::timestamp)) return Shows::date;
  return number > 0 && number < 1 && kind == Kind::time ? Shows::time : Shows::number;
}

}  // namespace

NumberFormat NumberFormat::built_in(std::uint32_t id) {
  const auto is_in = [&](std::uint32_t first, std::uint32_t last) { return id >= first && id <= last; };
  if (id == 22) return {Shows::timestamp};
  if (id == 46) return {Shows::duration};
  if (is_in(18, 21) || is_in(32, 33) || is_in(45, 47)) return {Shows::time};
  return {is_in(14, 17) || is_in(27, 36) || is_in(50, 58) ? Shows::date : Shows::number};
}

NumberFormat NumberFormat::of_code(std::string_view code) {
  constexpr std::size_t longest_padding = 100;
  std::string symbols;
  bool is_elapsed = false;
  while (!code.empty() && code.front() != ';') {
    if (skip_prefix(code, "general")) continue;
    const char c = code.front();
    std::size_t size = c == '\\' || c == '_' || c == '*' ? 2 : 1;
    if (c == '"' || c == '[') size = std::min(code.find(c == '"' ? '"' : ']', 1), code.size()) + 1;
    if (c == '[' && code.substr(1, size - 2).find_first_not_of("hHmMsS") == std::string_view::npos) is_elapsed = true;
    symbols += size > 1 ? '"' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    code.remove_prefix(std::min(size, code.size()));
  }
  if (is_elapsed) return {Shows::duration};
  const bool has_clock = symbols.contains('h') || symbols.contains('s');
  const bool has_day = symbols.contains('d') || symbols.contains('y') || (symbols.contains('m') && !has_clock);
  if (has_day || has_clock) return {!has_clock ? Shows::date : has_day ? Shows::timestamp : Shows::time};
  const bool pads = symbols.size() <= longest_padding && symbols.find_first_not_of('0') == std::string::npos;
  return {Shows::number, static_cast<std::uint8_t>(pads ? symbols.size() : 0)};
}

Outcome<std::string_view> spell_number(std::string_view stored, NumberFormat format, bool counts_from_1904, Type type,
                                       std::string& scratch) {
  const bool is_plain = format.shows == Shows::number;
  if (is_plain && type.is_numeric() && is_as_shown(stored)) return stored;
  double number = 0;
  const auto [end, error] = std::from_chars(stored.begin(), stored.end(), number);
  if (error != std::errc() || end != stored.end() || !std::isfinite(number)) {
    return fault("{} is not a number, though the cell says so", shown_cell(stored));
  }
  const Shows shows = is_plain ? meaning_of(number, type.kind) : format.shows;
  if (shows != Shows::number) {
    Outcome<std::string> text = spell_serial(number, shows, counts_from_1904);
    if (!text) return std::unexpected(text.error());
    return scratch = *std::move(text);
  }
  if (type.kind == Kind::real) return scratch = fmt::format("{}", number);
  scratch = is_as_shown(stored) ? std::string(stored) : as_shown(number);
  if (scratch.size() < format.padded_digits && std::ranges::all_of(scratch, is_cell_digit)) {
    scratch.insert(0, format.padded_digits - scratch.size(), '0');
  }
  return scratch;
}

}  // namespace bwchain
