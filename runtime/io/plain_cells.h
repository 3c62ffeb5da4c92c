#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <chrono>
#include <string_view>

#include "stdlib/primitives/cells.h"

/// Shortcuts for the usual spellings, for cells with `buffer_slack` behind them. Each gives what `read_cell` would, or
/// returns false and leaves the cell to that.
namespace bwchain {

struct DigitRun {
  std::uint64_t value;
  std::size_t size;
};

inline std::uint64_t small_power_of_ten(std::size_t exponent) {
  return static_cast<std::uint64_t>(powers_of_ten[exponent]);
}

/// The digits that the first `most` of eight characters start with, converted side by side.
[[gnu::always_inline]] inline DigitRun digit_run_in(std::uint64_t word, std::size_t most) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  word ^= each_byte * '0';
  const std::uint64_t not_digits = ((word + each_byte * (0x80 - 10)) | word) & (each_byte * 0x80);
  const std::size_t size = std::min<std::size_t>(std::countr_zero(not_digits) / 8, most);
  if (size == 0) return {0, 0};
  word <<= 64 - 8 * size;
  word = (word * 10 + (word >> 8)) & 0x00FF'00FF'00FF'00FF;
  word = (word * 100 + (word >> 16)) & 0x0000'FFFF'0000'FFFF;
  return {(word * 10'000 + (word >> 32)) & 0xFFFF'FFFF, size};
}

[[gnu::always_inline]] inline DigitRun short_digit_run(const char* at, const char* end) {
  return digit_run_in(load<std::uint64_t>(at), end - at);
}

/// Up to sixteen.
[[gnu::always_inline]] inline DigitRun digit_run(const char* at, const char* end) {
  const DigitRun first = short_digit_run(at, end);
  if (first.size < 8) [[likely]] {
    return first;
  }
  const DigitRun second = short_digit_run(at + 8, end);
  return {first.value * small_power_of_ten(second.size) + second.value, 8 + second.size};
}

[[gnu::always_inline]] inline bool read_plain_digits(std::string_view cell, std::uint64_t limit, std::int64_t& number) {
  const DigitRun run = digit_run(cell.begin(), cell.end());
  number = static_cast<std::int64_t>(run.value);
  return run.size == cell.size() && run.value < limit;
}

/// For a cell that is not empty. Its whole part must be below `limit`, which keeps the coefficient within 18 digits.
[[gnu::always_inline]] inline bool read_plain_decimal(std::string_view cell, DecimalMark mark, std::uint64_t limit,
                                                      std::size_t scale, std::int64_t& coefficient) {
  const bool leads_with_minus = cell.front() == '-';
  const char* const start = cell.begin() + leads_with_minus;
  const char* const end = cell.end() - (!leads_with_minus && cell.back() == '-');
  DigitRun whole = digit_run(start, end);
  if (whole.size == 0) return false;
  const char* at = start + whole.size;
  DigitRun fraction{0, 0};
  if (at != end) {
    if (mark == DecimalMark::unknown) return false;
    const char group_mark = mark == DecimalMark::point ? ',' : '.';
    for (; at != end && *at == group_mark; at += 4) {
      const DigitRun group = short_digit_run(at + 1, end);
      if (group.size != 3 || whole.size > 3 || *start == '0' || whole.value >= small_power_of_ten(15)) return false;
      whole.value = whole.value * 1000 + group.value;
    }
    if (at != end) {
      fraction = digit_run(at + 1, end);
      if (*at != static_cast<char>(mark) || at + 1 + fraction.size != end || fraction.size > scale) return false;
    }
  }
  if (whole.value >= limit) return false;
  const auto magnitude = static_cast<std::int64_t>(whole.value * small_power_of_ten(scale) +
                                                   fraction.value * small_power_of_ten(scale - fraction.size));
  coefficient = end - start == std::ssize(cell) ? magnitude : -magnitude;
  return true;
}

inline bool read_plain_real(std::string_view cell, DecimalMark mark, double& real) {
  std::array<char, buffer_slack> copy;
  if (cell.size() > copy.size() || !is_cell_digit(cell.back())) return false;
  std::memcpy(copy.data(), cell.data(), copy.size());
  char* const end = copy.data() + cell.size();
  if (mark != DecimalMark::point && cell.contains('.')) return false;
  if (mark == DecimalMark::comma) std::replace(copy.data(), end, ',', '.');
  const auto [stop, error] = std::from_chars(copy.data(), end, real);
  real += 0.0;
  return stop == end && error == std::errc() && (real != 0 || !(cell.contains('e') || cell.contains('E')));
}

[[gnu::always_inline]] inline bool read_plain_date(std::string_view cell, DateOrder order, std::int64_t& count) {
  count = 0;
  const char* const at = cell.data();
  const auto gather = [at](int year, int month, int day) {
    return load<std::uint32_t>(at + year) | std::uint64_t{load<std::uint16_t>(at + month)} << 32 |
           std::uint64_t{load<std::uint16_t>(at + day)} << 48;
  };
  std::uint64_t word = load<std::uint64_t>(at);
  if (cell.size() == 10 && at[4] == '-' && at[7] == '-') {
    word = gather(0, 5, 8);
  } else if (cell.size() == 10 && at[2] == at[5] && (at[2] == '.' || (at[2] == '/' && order == DateOrder::day_first))) {
    word = gather(6, 3, 0);
  } else if (cell.size() == 10 && at[2] == '/' && at[5] == '/' && order == DateOrder::month_first) {
    word = gather(6, 0, 3);
  } else if (cell.size() != 8) {
    return false;
  }
  const DigitRun run = digit_run_in(word, 8);
  const auto digits = static_cast<unsigned>(run.value);
  if (run.size != 8 || digits < 10'000) return run.size == 8 && digits == 0;
  const std::chrono::year_month_day date(std::chrono::year(static_cast<int>(digits / 10'000)),
                                         std::chrono::month(digits / 100 % 100), std::chrono::day(digits % 100));
  count = std::chrono::sys_days(date).time_since_epoch().count() + static_cast<std::int64_t>(Date::unix_epoch);
  return date.ok();
}

}  // namespace bwchain
