#include "runtime/table/local_table.h"

#include <limits>
#include <utility>

#include "runtime/table/sort.h"

namespace bwchain {
namespace {

/// Whether rows agree in these fields just if their records are the same bytes.
bool is_whole_record(const Schema& schema, std::span<const ir::SortField> fields) {
  return std::ranges::all_of(schema.fields(), [&](const Field& field) {
    return field.type != decimal_type &&
           field.is_stored() == std::ranges::contains(fields, schema.index_of(field), &ir::SortField::field);
  });
}

}  // namespace

LocalTable::~LocalTable() {
  if (budget_) budget_->refund(storage_.size() * sizeof(Row));
}

void LocalTable::grow(std::size_t more) {
  constexpr std::size_t fewest = 16;
  const std::size_t size = std::max({count + more, 2 * storage_.size(), fewest});
  if (count + more > std::numeric_limits<std::uint32_t>::max())
    throw ProcessError("a table in memory may have 4,294,967,295 rows");
  if (budget_) budget_->charge((size - storage_.size()) * sizeof(Row));
  storage_.resize(size);
  rows = storage_.data();
}

void LocalTable::add(std::span<const Row> more) {
  if (count + more.size() > storage_.size()) grow(more.size());
  count = std::ranges::copy(more, rows + count).out - rows;
}

void LocalTable::add_all(const ReadableTable& table) {
  std::vector<Row> piece_rows;
  for (std::size_t piece = 0; piece < table.piece_count(); ++piece) {
    piece_rows.clear();
    table.read(piece, piece_rows, arena_);
    add(piece_rows);
  }
}

void LocalTable::forget_indexes() {
  if (std::exchange(rows_by_key_, 0) > 0) by_key_.clear();
  groups_.clear();
  for (auto& [access, index] : line_indexes_) index.forget();
  ++changes_;
}

void LocalTable::clear() {
  truncate(0);
  arena_.clear();
  line_indexes_.clear();
}

void LocalTable::truncate(std::int64_t most) {
  close_gap();
  if (most >= count) return;
  count = std::max<std::int64_t>(most, 0);
  forget_indexes();
}

void LocalTable::sort(const Schema& schema, std::span<const ir::SortField> order, const Workers& workers) {
  sort_rows(schema, order, all(), workers);
  forget_indexes();
}

void LocalTable::dedupe(const Schema& schema, std::span<const ir::SortField> fields) {
  const bool is_by_bytes = is_whole_record(schema, fields);
  std::vector<std::string_view> keys;
  std::vector<std::uint64_t> hashes;
  keys.reserve(count);
  hashes.reserve(count);
  Arena bytes;
  std::string key;
  for (const Row& row : all()) {
    key.clear();
    if (!is_by_bytes) append_sort_key(key, schema, fields, row);
    keys.push_back(is_by_bytes ? record_bytes(row.record).substr(record_header_size) : bytes.copy(key));
    hashes.push_back(key_hash(keys.back()));
  }
  constexpr std::size_t ahead = 16;
  KeyIndex seen;
  seen.reserve(keys.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    if (i + ahead < keys.size()) seen.prefetch(hashes[i + ahead]);
    rows[i].dropped =
        seen.find(hashes[i], [&](std::uint32_t other) { return same_key(keys[other], keys[i]); }).has_value();
    if (!rows[i].dropped) seen.insert(hashes[i], i);
  }
  sweep();
}

void LocalTable::own_records() {
  for (Row& row : all()) row.record = copy_record(row.record, arena_);
}

void LocalTable::set_text(const Schema& schema, std::uint32_t field, std::int64_t row, std::string_view text) {
  const Field& own = schema[field];
  const std::string_view before = record_bytes(rows[row].record);
  const std::string_view old = read_field(own, rows[row].record).text();
  if (old == text) return;
  const std::size_t growth = text.size() - old.size();
  const std::size_t size = before.size() + growth;
  const std::size_t key_size = record_key(rows[row].record).size() + (own.is_key() ? growth : 0);
  if (size > max_record_size || key_size > max_key_size) refuse_oversized_record();

  char* const record = arena_.allocate(size);
  std::copy(old.end(), before.end(), std::ranges::copy(text, std::copy(before.begin(), old.begin(), record)).out);
  write_record_header(record, size, key_size);
  for (const std::uint32_t other : (own.is_key() ? schema.key_part() : schema.data_part()).texts) {
    if (schema[other].offset < own.offset) continue;
    char* const end = record + part_offset(own, record) + schema[other].offset;
    own.width == 2 ? store(end, static_cast<std::uint16_t>(load<std::uint16_t>(end) + growth))
                   : store(end, static_cast<std::uint32_t>(load<std::uint32_t>(end) + growth));
  }
  rows[row].record = record;
}

std::int64_t LocalTable::find(std::string_view key) {
  const auto first_with = [&](std::string_view wanted, std::uint64_t hash) {
    return by_key_.find(hash, [&](std::uint32_t row) { return same_key(record_key(rows[row].record), wanted); });
  };
  for (; rows_by_key_ < count; ++rows_by_key_) {
    const std::string_view own = record_key(rows[rows_by_key_].record);
    const std::uint64_t hash = key_hash(own);
    if (!first_with(own, hash)) by_key_.insert(hash, static_cast<std::uint32_t>(rows_by_key_));
  }
  const std::optional<std::uint32_t> row = first_with(key, key_hash(key));
  return row ? std::int64_t{*row} : -1;
}

void LocalTable::notice_changes(const Schema& schema) {
  const std::uint64_t changed = std::exchange(changed_fields, 0);
  if (changed == 0) return;
  const auto has_changed = [&](std::uint32_t field) { return ((changed >> (field % 64)) & 1) != 0; };
  if (std::ranges::any_of(schema.keys(), has_changed) && std::exchange(rows_by_key_, 0) > 0) by_key_.clear();
  std::erase_if(groups_, [&](const auto& entry) { return std::ranges::any_of(entry.first->fields, has_changed); });
  for (auto& [access, index] : line_indexes_) {
    if (std::ranges::any_of(access->fields, has_changed)) index.forget();
  }
  ++changes_;
}

void LocalTable::copy_matches(const Access& access, const Schema& schema, std::string_view key, LocalTable& into) {
  constexpr std::int64_t few = 8;
  if (count <= few || access.fields.empty()) return into.add(all());
  notice_changes(schema);
  // An index pays only for a table that is asked again while it is unchanged.
  Groups& groups = groups_[&access];
  if (std::exchange(groups.count, count) != count) {
    groups.index.reset();
    return into.add(all());
  }
  if (!groups.index) groups.index.emplace(access, schema, all());
  for (const std::uint32_t position : groups.index->positions(key)) into.add(rows[position]);
}

void LocalTable::move_gap(std::int64_t start) {
  if (gap_size > 0 && start > gap_start)
    std::copy(rows + gap_start + gap_size, rows + start + gap_size, rows + gap_start);
  if (gap_size > 0 && start < gap_start)
    std::copy_backward(rows + start, rows + gap_start, rows + gap_start + gap_size);
  gap_start = start;
}

void LocalTable::remove_line(std::int64_t number) {
  move_gap(number - 1);
  ++gap_size;
  --count;
  forget_indexes();
}

void LocalTable::replace_line_by_last(std::int64_t number) {
  const Row last = rows[gap_size + --count];
  Row& replaced = rows[number - 1 + (number > gap_start ? gap_size : 0)];
  // An index outlasts a change to other fields than its own.
  for (auto& [access, index] : line_indexes_) index.notice(replaced, last);
  replaced = last;
  ++changes_;
}

void LocalTable::insert_last_at(std::int64_t number) {
  if (number == count) return;
  close_gap();
  const Row last = rows[count - 1];
  std::copy_backward(rows + number - 1, rows + count - 1, rows + count);
  rows[number - 1] = last;
  forget_indexes();
}

std::int64_t LocalTable::search(const ir::Node& search, std::int64_t from, std::string_view key) {
  const Schema& schema = *search.in[0].schema;
  close_gap();
  if (changed_fields != 0) notice_changes(schema);
  LineIndex& index = line_indexes_.try_emplace(search.access, *search.access, schema).first->second;
  return index.search(all(), static_cast<ir::Search>(search.index), from, key);
}

void LocalTable::read(std::size_t piece, std::vector<Row>& out, Arena& /*scratch*/) const {
  const Row* const first = rows + piece * piece_size;
  out.insert(out.end(), first, first + rows_in(piece));
}

}  // namespace bwchain
