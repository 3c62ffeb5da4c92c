#include "runtime/io/column_map.h"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <ranges>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

const std::string& header_of(const Field& field) { return field.column.empty() ? field.name : field.column; }

std::vector<std::string> all_folded(std::span<const std::string> header) {
  return header | std::views::transform(folded_header) | std::ranges::to<std::vector>();
}

}  // namespace

std::string shown_header(std::span<const std::string> header) {
  constexpr std::size_t most_shown = 60;
  const auto shown = [](const std::string& name) { return shown_cell(name); };
  return fmt::format("{}{}", fmt::join(header | std::views::take(most_shown) | std::views::transform(shown), ", "),
                     header.size() > most_shown ? ", ..." : "");
}

std::string folded_header(std::string_view name) {
  constexpr auto options = UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE;
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                                             &bytes, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::string(name);
  return std::string(without_blanks({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)}));
}

std::vector<std::string> distinct_names(std::span<const std::string> header) {
  const std::vector<std::string> keys = all_folded(header);
  std::map<std::string_view, std::size_t> uses;
  std::map<std::string_view, std::size_t> numbers;
  for (const std::string& key : keys) ++uses[key];
  std::vector<std::string> names;
  for (const auto& [name, key] : std::views::zip(header, keys)) {
    std::string number;
    if (key.empty() || uses[key] > 1) {
      do number = fmt::format("#{}", ++numbers[key]);
      while (uses.contains(key + number));
    }
    names.push_back(std::string(without_blanks(name)) + number);
  }
  return names;
}

std::vector<std::string> HeaderMatcher::names_in(std::span<const std::string> header) const {
  std::vector<std::string> names = all_folded(header);
  const auto is_numbered = [](const Wanted& w) { return w.folded_name.contains('#'); };
  if (std::ranges::none_of(wanted_, is_numbered)) return names;
  const auto is_wanted = [&](const std::string& name) {
    return std::ranges::contains(wanted_, name, &Wanted::folded_name);
  };
  const std::vector<std::string> distinct = all_folded(distinct_names(header));
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (names[column] != distinct[column] && !is_wanted(names[column])) names[column] = distinct[column];
  }
  return names;
}

HeaderMatcher::HeaderMatcher(const Schema& schema) : schema_(schema) {
  for (const Field& field : schema.fields()) {
    if (field.is_stored() && !field.hidden) wanted_.emplace_back(&field, folded_header(header_of(field)));
  }
}

std::size_t HeaderMatcher::count_matches(std::span<const std::string> header) const {
  const std::vector<std::string> names = names_in(header);
  return std::ranges::count_if(wanted_, [&](const Wanted& w) { return std::ranges::contains(names, w.folded_name); });
}

std::vector<std::uint32_t> HeaderMatcher::fields_of(std::string_view name) const {
  const std::string folded_name = folded_header(name);
  std::vector<std::uint32_t> fields;
  for (const Wanted& wanted : wanted_) {
    if (wanted.folded_name == folded_name) fields.push_back(schema_.index_of(*wanted.field));
  }
  return fields;
}

bool HeaderMatcher::is_complete(std::span<const std::string> header) const {
  const std::vector<std::string> names = names_in(header);
  const auto is_met = [&](const Wanted& w) { return w.field->optional || std::ranges::contains(names, w.folded_name); };
  return std::ranges::all_of(wanted_, is_met) && count_matches(header) > 0;
}

Outcome<ColumnMap> HeaderMatcher::match(std::span<const std::string> header, std::string_view holder) const {
  const std::vector<std::string> names = names_in(header);
  const bool has_any = count_matches(header) > 0;
  const bool all_are_optional = std::ranges::all_of(wanted_, [](const Wanted& w) { return w.field->optional; });
  ColumnMap columns(schema_.size(), no_column);
  std::vector<std::string> missing;
  for (const auto& [field, name] : wanted_) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      if (!field->optional || (!has_any && all_are_optional)) missing.push_back(header_of(*field));
    } else if (std::ranges::count(names, name) > 1) {
      return fault("the header has the column {} more than once; add `#1` or `#2` to its name in the field's `column`",
                   shown_cell(header_of(*field)));
    } else {
      columns[schema_.index_of(*field)] = found - names.begin();
    }
  }
  if (missing.empty()) return columns;
  return fault(
      "{} lacks {}; it has {}. If a column has another name, give its field `column \"Name\"`; if it may be "
      "absent, `optional`",
      holder, shown_header(missing), header.empty() ? "none" : shown_header(header));
}

ColumnMap HeaderMatcher::by_position(std::size_t columns) const {
  ColumnMap map(schema_.size(), no_column);
  for (std::uint32_t column = 0; column < std::min(columns, wanted_.size()); ++column) {
    map[schema_.index_of(*wanted_[column].field)] = column;
  }
  return map;
}

std::size_t HeaderMatcher::fewest_columns() const {
  std::size_t count = wanted_.size();
  while (count > 1 && wanted_[count - 1].field->optional) --count;
  return count;
}

}  // namespace bwchain
