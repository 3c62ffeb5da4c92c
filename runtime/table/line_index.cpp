#include "runtime/table/line_index.h"

#include <bit>
#include <utility>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

constexpr std::size_t word_size = sizeof(std::uint64_t);

/// A text of up to eight bytes as a number. Records and keys have slack behind them.
std::uint64_t short_text(std::string_view text) {
  return text.empty() ? 0 : load<std::uint64_t>(text.data()) << (8 * (word_size - text.size()));
}

std::uint64_t mixed(std::uint64_t number) {
  constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
  const UInt128 product = UInt128{number ^ (number >> 32)} * golden_ratio;
  return static_cast<std::uint64_t>(product ^ (product >> 64));
}

bool are_same(std::string_view left, std::string_view right) {
  return left.size() == right.size() &&
         (left.size() <= word_size ? short_text(left) == short_text(right) : same_key(left, right));
}

int text_order(std::string_view left, std::string_view right) {
  const std::size_t common = std::min({left.size(), right.size(), word_size});
  const auto start = [&](std::string_view text) { return std::byteswap(short_text(text.substr(0, common))); };
  if (start(left) != start(right)) return start(left) < start(right) ? -1 : 1;
  return common < word_size ? static_cast<int>(left.size()) - static_cast<int>(right.size()) : left.compare(right);
}

/// A key holds such a field as its bytes, which are quicker to hash and compare than a `Datum` is to copy.
bool is_told_by_bytes(const Field& field) {
  return field.is_stored() && field.type.kind != Kind::decimal && field.type.kind != Kind::real;
}

std::string_view bytes_of(const Field& field, const char* record) {
  if (field.type.is_text()) return read_field(field, record).text();
  return {record + part_offset(field, record) + field.offset, field.width};
}

[[gnu::noinline]] void read_value(Datum& value, const Field& field, const Row& row) { value = read_field(field, row); }

void read_part(Datum& part, const Field& searched, const Field& field, const Row& row) {
  if (!is_told_by_bytes(searched)) return read_value(part, field, row);
  const std::string_view bytes = bytes_of(field, row.record);
  part.bytes = {bytes.data(), bytes.size()};
}

std::uint64_t hash_of(const Datum& part, const Field& field) {
  if (is_told_by_bytes(field)) return part.bytes.size <= word_size ? short_text(part.text()) : key_hash(part.text());
  return field.type.kind == Kind::decimal ? without_trailing_zeros(part.decimal(field.type)).coefficient
                                          : part.integer();
}

[[gnu::noinline]] int value_order(const Field& field, const Row& row, const Datum& part) {
  return compare(read_field(field, row), part, field.type);
}

int order_in(const Field& field, const Row& row, const Datum& part) {
  if (!is_told_by_bytes(field)) return value_order(field, row, part);
  const std::string_view own = bytes_of(field, row.record);
  if (field.type.is_text()) return text_order(own, part.text());
  const Int128 left = load_number(own.begin(), field.width);
  const Int128 right = load_number(part.bytes.data, field.width);
  return int{left > right} - int{left < right};
}

bool has_key(const Row& row, const Schema& schema, const Access& access, std::span<const Datum> key) {
  for (std::size_t i = 0; i < key.size(); ++i) {
    const Field& field = schema[access.fields[i]];
    if (is_told_by_bytes(field) ? !are_same(bytes_of(field, row.record), key[i].text())
                                : value_order(field, row, key[i]) != 0)
      return false;
  }
  return true;
}

}  // namespace

void LineIndex::forget() {
  if (!links_.empty()) first_lines_.clear();
  links_.clear();
  is_sorted_ = true;
  rows_compared_ = 0;
}

void LineIndex::notice(const Row& before, const Row& after) {
  read_key(before);
  if (!has_key(after, schema_, access_, key_)) forget();
}

void LineIndex::read_key(std::string_view key) {
  key_.resize(access_.fields.size());
  if (const std::size_t room = record_header_size + key.size() + buffer_slack; key_record_.size() < room)
    key_record_.resize(room);
  std::ranges::copy(key, key_record_.data() + record_header_size);
  const Row row{key_record_.data()};
  for (std::size_t i = 0; i < key_.size(); ++i) read_part(key_[i], schema_[access_.fields[i]], access_.key[i], row);
}

void LineIndex::read_key(const Row& row) {
  key_.resize(access_.fields.size());
  for (std::size_t i = 0; i < key_.size(); ++i) {
    const Field& field = schema_[access_.fields[i]];
    read_part(key_[i], field, field, row);
  }
}

std::uint64_t LineIndex::hash() const {
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < key_.size(); ++i) all = mixed(all ^ hash_of(key_[i], schema_[access_.fields[i]]));
  return all;
}

int LineIndex::order_of(const Row& row) const {
  for (std::size_t i = 0; i < key_.size(); ++i) {
    if (const int order = order_in(schema_[access_.fields[i]], row, key_[i]); order != 0) return order;
  }
  return 0;
}

std::uint32_t LineIndex::first_line(std::span<const Row> rows, std::uint64_t hash) const {
  const auto is_it = [&](std::uint32_t line) { return has_key(rows[line - 1], schema_, access_, key_); };
  return first_lines_.find(hash, is_it).value_or(0);
}

void LineIndex::catch_up(std::span<const Row> rows) {
  first_lines_.reserve(rows.size());
  constexpr std::size_t ahead = 16;
  while (links_.size() < rows.size()) {
    if (links_.size() + 2 * ahead < rows.size()) {
      __builtin_prefetch(rows[links_.size() + 2 * ahead].record);
      read_key(rows[links_.size() + ahead]);
      first_lines_.prefetch(hash());
    }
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
    if (has_key(rows[line - 1], schema_, access_, key_)) return line;
  }
  return 0;
}

std::int64_t LineIndex::bisect(std::span<const Row> rows) {
  std::int64_t low = 1;
  std::int64_t high = std::ssize(rows);
  std::int64_t found = 0;
  // Its steps jump about in memory, and no processor can predict them.
  constexpr std::size_t cost_of_step = 8;
  for (; low <= high; rows_compared_ += cost_of_step) {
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

[[gnu::flatten]] std::int64_t LineIndex::search(std::span<const Row> rows, ir::Search kind, std::int64_t from,
                                                std::string_view key) {
  // Hashing a row costs about as much as comparing two.
  const bool is_hashed = rows_compared_ > 2 * rows.size() || !links_.empty();
  if (is_hashed && links_.size() < rows.size()) catch_up(rows);
  read_key(key);
  const bool is_linear = kind == ir::Search::linear;
  if (!is_hashed || rows.empty() || (!is_linear && !is_sorted_)) return is_linear ? scan(rows, from) : bisect(rows);

  const bool goes_on = from > 1 && from <= std::ssize(rows) + 1 && has_key(rows[from - 2], schema_, access_, key_);
  std::int64_t line = goes_on ? from - 1 : first_line(rows, hash());
  while (line != 0 && line < from) line = links_[line - 1].next;
  if (line != 0 || is_linear) return line;
  if (kind == ir::Search::binary) return bisect(rows);
  return order_of(rows.back()) < 0 ? -std::ssize(rows) - 1 : -1;
}

}  // namespace bwchain
