#include "runtime/table/line_index.h"

#include <utility>

#include "compiler/program/values.h"

namespace bwchain {

void LineIndex::forget() {
  if (!links_.empty()) first_lines_.clear();
  links_.clear();
  is_sorted_ = true;
  rows_compared_ = 0;
}

void LineIndex::notice(const Row& before, const Row& after) {
  read_key(before);
  if (order_of(after) != 0) forget();
}

void LineIndex::read_key(std::string_view key) {
  key_.resize(access_.fields.size());
  key_record_.resize(record_header_size + key.size() + buffer_slack);
  write_record_header(key_record_.data(), record_header_size + key.size(), key.size());
  std::memcpy(key_record_.data() + record_header_size, key.data(), key.size());
  for (std::size_t i = 0; i < key_.size(); ++i) key_[i] = read_field(access_.key[i], key_record_.data());
}

void LineIndex::read_key(const Row& row) {
  key_.resize(access_.fields.size());
  for (std::size_t i = 0; i < key_.size(); ++i) key_[i] = read_field(schema_[access_.fields[i]], row);
}

std::uint64_t LineIndex::hash() const {
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < key_.size(); ++i) {
    const Type type = access_.key[i].type;
    const std::uint64_t number =
        type == decimal_type ? without_trailing_zeros(key_[i].decimal(type)).coefficient : key_[i].integer();
    // xxHash reads words of another type, which a number's own bytes must not be read as.
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    all = (all ^ (type.is_text() ? key_hash(key_[i].text()) : number)) * golden_ratio;
    all ^= all >> 32;
  }
  return all;
}

int LineIndex::order_of(const Row& row) const {
  for (std::size_t i = 0; i < key_.size(); ++i) {
    const Field& field = schema_[access_.fields[i]];
    const Datum own = read_field(field, row);
    if (field.type.is_text() && same_key(own.text(), key_[i].text())) continue;
    if (const int order = compare(own, key_[i], field.type); order != 0) return order;
  }
  return 0;
}

std::uint32_t LineIndex::first_line(std::span<const Row> rows, std::uint64_t hash) const {
  return first_lines_.find(hash, [&](std::uint32_t line) { return order_of(rows[line - 1]) == 0; }).value_or(0);
}

void LineIndex::catch_up(std::span<const Row> rows) {
  first_lines_.reserve(rows.size());
  while (links_.size() < rows.size()) {
    read_key(rows[links_.size()]);
    const auto line = static_cast<std::uint32_t>(links_.size() + 1);
    links_.push_back({.last = line});
    is_sorted_ = is_sorted_ && (line == 1 || order_of(rows[line - 2]) <= 0);
    const std::uint64_t own_hash = hash();
    if (const std::uint32_t first = first_line(rows, own_hash)) {
      links_[std::exchange(links_[first - 1].last, line) - 1].next = line;
    } else {
      first_lines_.insert(own_hash, line);
    }
  }
}

std::int64_t LineIndex::scan(std::span<const Row> rows, std::int64_t from) {
  for (std::int64_t line = from; line <= std::ssize(rows); ++line, ++rows_compared_) {
    if (order_of(rows[line - 1]) == 0) return line;
  }
  return 0;
}

std::int64_t LineIndex::bisect(std::span<const Row> rows) {
  std::int64_t low = 1;
  std::int64_t high = std::ssize(rows);
  std::int64_t found = 0;
  for (; low <= high; ++rows_compared_) {
    const std::int64_t middle = (low + high) / 2;
    const int order = order_of(rows[middle - 1]);
    if (order == 0) found = middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  return found != 0 ? found : -low;
}

std::int64_t LineIndex::search(std::span<const Row> rows, ir::Search kind, std::int64_t from, std::string_view key) {
  // Hashing a row costs about as much as comparing two.
  const bool is_hashed = rows_compared_ > 2 * rows.size() || !links_.empty();
  if (is_hashed && links_.size() < rows.size()) catch_up(rows);
  read_key(key);
  const bool is_linear = kind == ir::Search::linear;
  if (!is_hashed || rows.empty() || (!is_linear && !is_sorted_)) return is_linear ? scan(rows, from) : bisect(rows);

  const bool goes_on = from > 1 && from <= std::ssize(rows) + 1 && order_of(rows[from - 2]) == 0;
  std::int64_t line = goes_on ? from - 1 : first_line(rows, hash());
  while (line != 0 && line < from) line = links_[line - 1].next;
  if (line != 0 || is_linear) return line;
  if (kind == ir::Search::binary) return bisect(rows);
  return order_of(rows.back()) < 0 ? -std::ssize(rows) - 1 : -1;
}

}  // namespace bwchain
