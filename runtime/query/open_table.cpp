#include "runtime/query/open_table.h"

#include <utility>

namespace bwchain {
namespace {

constexpr std::size_t batch_size = 32;

}  // namespace

OpenTable::OpenTable(const Access& access, std::shared_ptr<const ReadableTable> rows) : table(std::move(rows)) {
  if (access.method == Access::Method::by_key) {
    keyed_ = &dynamic_cast<const KeyedReader&>(*table);
  } else if (access.method != Access::Method::scan) {
    rows_.add_all(*table);
    groups_.emplace(access, access.table->schema, rows_.all());
  }
}

Row OpenTable::find(std::string_view key, std::int32_t date) const {
  if (keyed_) return {keyed_->row(key)};
  const std::optional<std::uint32_t> position = groups_->last(key, key_hash(key), date);
  return position ? rows_.all()[*position] : Row{};
}

void OpenTable::find_batch(std::span<Row*> keys) const {
  if (keyed_) {
    std::array<const char*, batch_size> records{};
    std::array<KeyedReader::Found, batch_size> found{};
    for (std::size_t i = 0; i < keys.size(); ++i) records[i] = keys[i]->record;
    keyed_->find_all(std::span(records).first(keys.size()), found);
    for (std::size_t i = 0; i < keys.size(); ++i) *keys[i] = {found[i].id == RowId::none ? nullptr : found[i].record};
    return;
  }
  std::array<std::uint64_t, batch_size> hashes{};
  std::array<const Row*, batch_size> found{};
  for (std::size_t i = 0; i < keys.size(); ++i)
    groups_->prefetch_slot(hashes[i] = key_hash(record_key(keys[i]->record)));
  for (std::size_t i = 0; i < keys.size(); ++i) groups_->prefetch_group(hashes[i]);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto position =
        groups_->last(record_key(keys[i]->record), hashes[i], static_cast<std::int32_t>(keys[i]->number));
    found[i] = position ? &rows_.all()[*position] : nullptr;
    __builtin_prefetch(found[i]);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    *keys[i] = found[i] ? *found[i] : Row{};
    __builtin_prefetch(keys[i]->record);
  }
}

void OpenTable::find_all(std::span<Row> keys) const {
  std::array<Row*, batch_size> batch{};
  std::size_t count = 0;
  for (Row& key : keys) {
    if (key.record) batch[count++] = &key;
    if (count == batch_size) find_batch(std::span(batch).first(std::exchange(count, 0)));
  }
  find_batch(std::span(batch).first(count));
}

void OpenTable::copy_matches(std::string_view key, LocalTable& into) const {
  if (!keyed_) {
    for (const std::uint32_t position : groups_->positions(key)) into.add(rows_.all()[position]);
  } else if (const char* const record = keyed_->row(key)) {
    into.add({record});
  }
}

}  // namespace bwchain
