#include "runtime/io/arrow/arrow_type.h"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>
#include <vector>

#include "stdlib/primitives/decimal.h"

namespace bwchain {
namespace {

using Family = ArrowType::Family;

constexpr std::pair<std::string_view, ArrowType> by_prefix[] = {
    {"n", {Family::null}},
    {"b", {Family::boolean}},
    {"c", {Family::signed_integer, 1}},
    {"s", {Family::signed_integer, 2}},
    {"i", {Family::signed_integer, 4}},
    {"l", {Family::signed_integer, 8}},
    {"C", {Family::unsigned_integer, 1}},
    {"S", {Family::unsigned_integer, 2}},
    {"I", {Family::unsigned_integer, 4}},
    {"L", {Family::unsigned_integer, 8}},
    {"e", {Family::real, 2}},
    {"f", {Family::real, 4}},
    {"g", {Family::real, 8}},
    {"u", {Family::text, 4}},
    {"z", {Family::text, 4}},
    {"U", {Family::text, 8}},
    {"Z", {Family::text, 8}},
    {"vu", {Family::text_view, 16}},
    {"vz", {Family::text_view, 16}},
    {"w:", {Family::fixed_text}},
    {"d:", {Family::decimal}},
    {"tdD", {Family::date, 4}},
    {"tdm", {Family::date, 8, 0, 3}},
    {"tts", {Family::time, 4, 0, 0}},
    {"ttm", {Family::time, 4, 0, 3}},
    {"ttu", {Family::time, 8, 0, 6}},
    {"ttn", {Family::time, 8, 0, 9}},
    {"tss:", {Family::timestamp, 8, 0, 0}},
    {"tsm:", {Family::timestamp, 8, 0, 3}},
    {"tsu:", {Family::timestamp, 8, 0, 6}},
    {"tsn:", {Family::timestamp, 8, 0, 9}},
    {"tD", {.contents = "durations"}},
    {"ti", {.contents = "intervals"}},
    {"+s", {.contents = "nested records"}},
    {"+m", {.contents = "nested maps"}},
    {"+u", {.contents = "nested unions"}},
    {"+r", {.contents = "run-end encoded values"}},
    {"+", {.contents = "nested lists"}},
    {"", {.contents = "values of an unknown type"}},
};

std::vector<int> numbers_in(std::string_view list) {
  std::vector<int> numbers;
  for (const auto item : std::views::split(list, ',')) {
    std::from_chars(std::to_address(item.begin()), std::to_address(item.end()), numbers.emplace_back());
  }
  return numbers;
}

/// Metadata is a count of pairs, and then each key and value behind its size.
std::string_view extension_name(const char* metadata) {
  if (!metadata) return {};
  const auto take_number = [&] { return load<std::uint32_t>(std::exchange(metadata, metadata + 4)); };
  const auto take_text = [&] {
    const std::uint32_t size = take_number();
    return std::string_view(std::exchange(metadata, metadata + size), size);
  };
  for (std::uint32_t pairs = take_number(); pairs > 0; --pairs) {
    const std::string_view key = take_text();
    const std::string_view value = take_text();
    if (key == "ARROW:extension:name") return value;
  }
  return {};
}

ArrowType without_dictionary(const ArrowSchema& column) {
  const std::string_view format = column.format;
  auto [prefix, type] =
      *std::ranges::find_if(by_prefix, [&](const auto& row) { return format.starts_with(row.first); });
  const std::string_view rest = format.substr(prefix.size());
  if (type.family == Family::timestamp) type.has_zone = !rest.empty();
  if (type.family == Family::fixed_text) {
    type.width = numbers_in(rest).at(0);
    const std::string_view extension = type.width == 16 ? extension_name(column.metadata) : "";
    if (extension == "arrow.uuid") return {Family::uuid, 16};
    if (extension == wide_timestamp_extension) return {Family::timestamp, 16, 0, 9};
  }
  if (type.family == Family::decimal) {
    const std::vector<int> numbers = numbers_in(rest);
    type.digits = numbers.at(0);
    type.scale = numbers.at(1);
    type.width = numbers.size() > 2 ? numbers[2] / 8 : 16;
    if (type.scale < -max_decimal_scale || type.scale > max_decimal_scale) {
      return {.contents = "decimals with a scale beyond 76"};
    }
  }
  return type;
}

}  // namespace

ArrowType ArrowType::of(const ArrowSchema& column) {
  if (!column.dictionary) return without_dictionary(column);
  if (column.dictionary->dictionary) return {.contents = "nested dictionaries"};
  ArrowType type = without_dictionary(*column.dictionary);
  type.index_width = without_dictionary(column).width;
  return type;
}

std::optional<Type> ArrowType::declared() const {
  constexpr int digits_of_an_unsigned_word = 20;
  switch (family) {
    case Family::boolean: return bool_type;
    case Family::signed_integer: return int_type;
    case Family::unsigned_integer: return width < 8 ? int_type : Type::fixed(digits_of_an_unsigned_word, 0);
    case Family::decimal:
      if (digits > max_digits || scale < 0 || scale > digits) return std::nullopt;
      return Type::fixed(digits, scale);
    case Family::real: return float_type;
    case Family::date: return date_type;
    case Family::time: return time_type;
    case Family::timestamp: return timestamp_type;
    default: return std::nullopt;
  }
}

}  // namespace bwchain
