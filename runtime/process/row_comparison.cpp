#include "runtime/process/row_comparison.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "compiler/program/values.h"
#include "runtime/table/sort.h"

namespace bwchain {
namespace {

std::vector<std::uint32_t> first_columns(std::size_t count) {
  return std::views::iota(0U, static_cast<std::uint32_t>(count)) | std::ranges::to<std::vector>();
}

std::string key_of(const Schema& columns, std::span<const ir::SortField> order, const Row& row) {
  std::string key;
  append_sort_key(key, columns, order, row);
  return key;
}

bool is_same_in(const Field& column, const Row& left, const Row& right) {
  return compare(read_field(column, left), read_field(column, right), column.type) == 0;
}

bool tells_apart(const Schema& columns, std::span<const std::uint32_t> fields, std::span<const Row> rows) {
  const std::vector<ir::SortField> order = ascending(fields);
  std::unordered_set<std::string> seen;
  return std::ranges::all_of(rows, [&](const Row& row) { return seen.insert(key_of(columns, order, row)).second; });
}

}  // namespace

RowComparison::RowComparison(const Schema& columns, std::span<const Row> expected, std::span<const Row> actual,
                             std::span<const std::uint32_t> key, bool is_ordered)
    : columns(columns),
      expected(expected),
      actual(actual),
      is_ordered(is_ordered),
      partners_(expected.size()),
      surplus_(std::views::iota(0UZ, actual.size()) | std::ranges::to<std::vector>()),
      same_count_(pair_by(first_columns(columns.size()))) {
  if (holds()) {
    for (std::size_t row = 0; is_ordered && !misplaced_ && row < expected.size(); ++row) {
      if (partners_[row] != row) misplaced_ = row;
    }
  } else if (!key.empty() || (expected.size() == 1 && actual.size() == 1)) {
    pair_by(key);
  } else if (same_count_ < expected.size() && !surplus_.empty()) {
    pair_by_leading_columns();
    pair_by_likeness();
  }
}

bool RowComparison::differs(std::size_t expected_row, std::size_t column) const {
  return !is_same_in(columns[column], expected[expected_row], actual[*partners_[expected_row]]);
}

std::vector<std::size_t> RowComparison::missing() const {
  return std::views::iota(0UZ, expected.size()) | std::views::filter([&](std::size_t row) { return !partners_[row]; }) |
         std::ranges::to<std::vector>();
}

/// Pairs the single rows that agree in these fields, the first with the first, and says how many pairs that makes.
std::size_t RowComparison::pair_by(std::span<const std::uint32_t> fields) {
  const std::vector<ir::SortField> order = ascending(fields);
  std::unordered_map<std::string, std::vector<std::size_t>> waiting;
  for (const std::size_t row : missing() | std::views::reverse)
    waiting[key_of(columns, order, expected[row])].push_back(row);
  std::vector<std::size_t> single;
  for (const std::size_t row : surplus_) {
    const auto found = waiting.find(key_of(columns, order, actual[row]));
    if (found == waiting.end() || found->second.empty()) {
      single.push_back(row);
    } else {
      partners_[found->second.back()] = row;
      found->second.pop_back();
    }
  }
  const std::size_t before = std::exchange(surplus_, std::move(single)).size();
  return before - surplus_.size();
}

/// People write first what names a row: takes the fewest leading columns that tell the rows of each side apart.
void RowComparison::pair_by_leading_columns() {
  constexpr std::size_t longest_key = 16;
  for (std::size_t count = 1; count < columns.size() && count <= longest_key; ++count) {
    const std::vector<std::uint32_t> key = first_columns(count);
    if (!tells_apart(columns, key, expected) || !tells_apart(columns, key, actual)) continue;
    pair_by(key);
    return;
  }
}

/// Pairs rows that agree in most of their columns, the closest first.
void RowComparison::pair_by_likeness() {
  constexpr std::size_t most_rows = 200;
  struct Candidate {
    std::size_t agreements;
    std::size_t expected_row;
    std::size_t actual_row;
  };
  std::vector<Candidate> candidates;
  for (const std::size_t wanted : missing() | std::views::take(most_rows)) {
    for (const std::size_t found : surplus_ | std::views::take(most_rows)) {
      const std::size_t agreements = std::ranges::count_if(
          columns.fields(), [&](const Field& column) { return is_same_in(column, expected[wanted], actual[found]); });
      if (2 * agreements > columns.size()) candidates.push_back({agreements, wanted, found});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::agreements);
  std::unordered_set<std::size_t> taken;
  for (const Candidate& candidate : candidates) {
    if (!partners_[candidate.expected_row] && taken.insert(candidate.actual_row).second)
      partners_[candidate.expected_row] = candidate.actual_row;
  }
  std::erase_if(surplus_, [&](std::size_t row) { return taken.contains(row); });
}

void take_columns(const Schema& columns, const Schema& schema, const ReadableTable& table, bool keeps_order,
                  const Workers& workers, LocalTable& rows) {
  std::vector<const Field*> fields;
  for (const Field& column : columns.fields()) fields.push_back(schema.find(column.name));
  std::vector<Datum> values(columns.size());
  table.for_each([&](const Row& row) {
    workers.stop_if_interrupted();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = read_field(*fields[i], row);
    rows.add_values(columns, values);
  });
  if (!keeps_order) rows.sort(columns, ascending(first_columns(columns.size())), workers);
}

std::vector<std::uint32_t> key_among(const Schema& columns, const Schema& schema) {
  std::vector<std::uint32_t> key;
  for (const std::uint32_t index : schema.keys()) {
    const Field* column = columns.find(schema[index].name);
    if (!column) return {};
    key.push_back(columns.index_of(*column));
  }
  return key;
}

}  // namespace bwchain
