#include "stdlib/primitives/cells.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

#include "stdlib/primitives/unicode.h"

namespace bwchain {
namespace {

/// `digits` times ten to the power of `exponent`. The digits have no leading zeros, so zero has none at all.
struct Numeral {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;
};

DecimalMark other_mark(DecimalMark mark) {
  return mark == DecimalMark::comma ? DecimalMark::point : DecimalMark::comma;
}

const char* name_of(DecimalMark mark) { return mark == DecimalMark::comma ? "comma" : "point"; }

/// Removes the sign: a leading plus or minus, SAP's trailing one, or an accountant's parentheses.
bool take_negative_sign(std::string_view& text) {
  if (skip_prefix(text, "-") || skip_prefix(text, "\u2212")) return true;
  if (skip_prefix(text, "+")) return false;
  const bool negative = text.ends_with('-') || (text.ends_with(')') && skip_prefix(text, "("));
  if (negative || text.ends_with('+')) text = without_blanks(text.substr(0, text.size() - 1));
  return negative;
}

/// Takes the groups of three that follow the first digits. False if one is of another size.
bool take_groups(std::string_view& text, DecimalMark mark, std::string& digits) {
  if (text.empty() || text.front() == static_cast<char>(mark)) return true;
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return true;
  for (const char* separator : {mark == DecimalMark::comma ? "." : ",", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
    if (!text.starts_with(separator)) continue;
    while (skip_prefix(text, separator)) {
      const std::string_view group = take_digits(text);
      if (group.size() != 3) return false;
      digits += group;
    }
    break;
  }
  return true;
}

std::optional<int> take_exponent(std::string_view& text) {
  const bool negative = !skip_prefix(text, "+") && skip_prefix(text, "-");
  const std::string_view digits = take_digits(text);
  int exponent = 0;
  if (std::from_chars(digits.begin(), digits.end(), exponent).ec != std::errc()) return std::nullopt;
  return negative ? -exponent : exponent;
}

std::optional<Numeral> scan_numeral(std::string_view text, DecimalMark mark) {
  Numeral numeral{.negative = take_negative_sign(text)};
  numeral.digits = take_digits(text);
  const std::size_t first_digits = numeral.digits.size();
  if (!take_groups(text, mark, numeral.digits)) return std::nullopt;
  const bool is_grouped = numeral.digits.size() > first_digits;
  if (skip_prefix(text, mark == DecimalMark::comma ? "," : ".")) {
    const std::string_view fraction = take_digits(text);
    numeral.digits += fraction;
    numeral.exponent = -std::ssize(fraction);
  }
  if (!is_grouped && skip_prefix(text, "e")) {
    const std::optional<int> exponent = take_exponent(text);
    if (!exponent) return std::nullopt;
    numeral.exponent += *exponent;
  }
  if (numeral.digits.empty() || !text.empty()) return std::nullopt;
  numeral.digits.erase(0, numeral.digits.find_first_not_of('0'));
  return numeral;
}

Outcome<Numeral> parse_numeral(std::string_view cell, DecimalMark mark) {
  if (mark == DecimalMark::unknown) mark = proven_decimal_mark(cell);
  std::optional<Numeral> numeral = scan_numeral(cell, mark);
  if (!numeral) {
    if (!scan_numeral(cell, other_mark(mark))) return fault("{} is not a number", shown_cell(cell));
    return fault("{} is not a number with a decimal {}", shown_cell(cell), name_of(mark));
  }
  if (mark == DecimalMark::unknown && cell.find_first_of(".,") != std::string_view::npos) {
    return fault("{} may have a decimal point or a decimal comma", shown_cell(cell));
  }
  return *std::move(numeral);
}

}  // namespace

bool skip_prefix(std::string_view& text, std::string_view prefix) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  if (!std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, lower)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_cell_digit));
  text.remove_prefix(digits.size());
  return digits;
}

void append_visibly(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    if (code >= 0x80 && bytes.size() == 1) {
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else if (is_control(code)) {
      out += code == '\n'   ? "\\n"
             : code == '\r' ? "\\r"
             : code == '\t' ? "\\t"
                            : fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      out += bytes;
    }
  }
}

std::string shown_cell(std::string_view cell, std::size_t limit) {
  while (limit > 0 && limit < cell.size() && (cell[limit] & 0xC0) == 0x80) --limit;
  std::string shown = "`";
  append_visibly(shown, cell.substr(0, limit));
  return shown + (limit < cell.size() ? "...`" : "`");
}

DecimalMark proven_decimal_mark(std::string_view cell) {
  // A file with no proof has only such cells as 1234 and 1.234, and all of them are looked at.
  std::string_view rest = cell;
  const std::string_view first = take_digits(rest);
  const bool may_be_group = !first.empty() && first.size() <= 3 && first.front() != '0' && rest.size() == 4;
  if (rest.empty() || (may_be_group && std::ranges::all_of(rest.substr(1), is_cell_digit))) return DecimalMark::unknown;

  const bool with_point = scan_numeral(cell, DecimalMark::point).has_value();
  if (with_point == scan_numeral(cell, DecimalMark::comma).has_value()) return DecimalMark::unknown;
  return with_point ? DecimalMark::point : DecimalMark::comma;
}

Outcome<Decimal> parse_decimal(std::string_view cell, DecimalMark mark) {
  Outcome<Numeral> numeral = parse_numeral(cell, mark);
  if (!numeral) return std::unexpected(std::move(numeral).error());
  auto& [negative, digits, exponent] = *numeral;
  if (digits.empty()) exponent = std::clamp<std::int64_t>(exponent, -max_decimal_scale, 0);
  while (digits.ends_with('0') && (digits.size() > max_digits || exponent < -max_decimal_scale)) {
    digits.pop_back();
    ++exponent;
  }
  const std::int64_t zeros = std::max<std::int64_t>(exponent, 0);
  if (std::ssize(digits) + zeros > max_digits || exponent < -max_decimal_scale) {
    return fault("{} has more than {} digits", shown_cell(cell), max_digits);
  }
  Int128 coefficient = 0;
  for (const char digit : digits) coefficient = coefficient * 10 + (digit - '0');
  coefficient *= powers_of_ten[zeros];
  return Decimal{negative ? -coefficient : coefficient, static_cast<std::int32_t>(zeros - exponent)};
}

Outcome<double> parse_real(std::string_view cell, DecimalMark mark) {
  const Outcome<Numeral> numeral = parse_numeral(cell, mark);
  if (!numeral) return std::unexpected(numeral.error());
  const std::string plain = fmt::format("{}0{}e{}", numeral->negative ? "-" : "", numeral->digits, numeral->exponent);
  double value = 0;
  if (std::from_chars(plain.data(), plain.data() + plain.size(), value).ec != std::errc()) {
    return fault("{} is outside the range of a float", shown_cell(cell));
  }
  return value;
}

Outcome<bool> parse_bool(std::string_view cell) {
  const auto is = [&](std::string_view word) {
    std::string_view rest = cell;
    return skip_prefix(rest, word) && rest.empty();
  };
  if (is("x") || is("true") || is("1")) return true;
  if (is("false") || is("0")) return false;
  return fault("{} is not a bool: write true, X or 1, or false, 0 or nothing", shown_cell(cell));
}

}  // namespace bwchain
