#include "runtime/io/documents/json/odata_values.h"

#include <charconv>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

std::optional<std::int64_t> take_number(std::string_view& text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc()) return std::nullopt;
  text = {end, text.end()};
  return number;
}

std::optional<std::string> timestamp_of(std::string_view text) {
  constexpr std::int64_t epoch = std::to_underlying(midnight_of(Date::unix_epoch)) / 1000;
  constexpr std::int64_t day = microseconds_per_day / 1000;
  constexpr std::int64_t end = std::to_underlying(midnight_of(Date::last)) / 1000 + day;
  const std::optional<std::int64_t> milliseconds = take_number(text);
  // Producers disagree on what any other offset means.
  skip_prefix(text, "+0000");
  if (!milliseconds || text != ")/" || *milliseconds < day - epoch || *milliseconds >= end - epoch) return std::nullopt;
  std::string iso;
  print_timestamp(iso, Timestamp{(*milliseconds + epoch) * 1000});
  return iso;
}

std::optional<std::string> time_of(std::string_view text) {
  if (text.empty()) return std::nullopt;
  std::string iso;
  for (const std::string_view unit : {"h", "m", "s"}) {
    std::string_view rest = text;
    const std::string_view digits = take_digits(rest);
    const bool is_given = !digits.empty() && skip_prefix(rest, unit);
    if (is_given) text = rest;
    iso += fmt::format("{}{:0>2}", iso.empty() ? "" : ":", is_given ? digits : "");
  }
  return text.empty() ? std::optional(iso) : std::nullopt;
}

}  // namespace

std::optional<std::string> odata_as_iso(std::string_view text) {
  if (skip_prefix(text, "/date(")) return timestamp_of(text);
  return skip_prefix(text, "pt") ? time_of(text) : std::nullopt;
}

}  // namespace bwchain
