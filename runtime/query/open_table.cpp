#include "runtime/query/open_table.h"

#include <utility>

namespace bwchain {
namespace {

constexpr std::size_t batch_size = 128;

}  // namespace

OpenTable::OpenTable(const Access& access, std::shared_ptr<const ReadableTable> rows, Transaction& transaction)
    : table(std::move(rows)), keyed_(dynamic_cast<const KeyedReader*>(table.get())) {
  if (access.method == Access::Method::scan || access.method == Access::Method::by_key) return;
  if (keyed_) {
    index_keyed(access, transaction);
  } else {
    rows_.add_all(*table);
    groups_.emplace(access, access.table->schema, rows_.all());
  }
}

void OpenTable::index_keyed(const Access& access, Transaction& transaction) {
  const Schema& schema = access.table->schema;
  const auto make = [&] {
    LocalTable rows;
    rows.add_all(*table);
    std::vector<std::uint64_t> saved = keyed_->ids();
    RowGroups(access, schema, rows.all()).save(saved);
    return saved;
  };
  // The number at its start changes with the layout of what is saved.
  std::string name = fmt::format("1 {} {}", access.table->name,
                                 access.method == Access::Method::by_date ? schema[access.date_field].name : "");
  for (std::size_t i = 0; i < access.fields.size(); ++i)
    name += fmt::format(" {} {} {}", schema[access.fields[i]].name, access.key[i].type, access.key[i].type.alpha);

  constexpr std::size_t worth_keeping = 2000;
  const std::optional<std::uint64_t> version = keyed_->fingerprint();
  ids_ = version && table->row_count() >= worth_keeping ? transaction.derived(name, *version, make) : make();
  groups_.emplace(access, std::span(ids_).subspan(table->row_count()));
  ids_.resize(table->row_count());
}

Row OpenTable::find(std::string_view key, std::int32_t date) const {
  if (!groups_) return {keyed_->row(key)};
  const std::optional<std::uint32_t> position = groups_->last(key, key_hash(key), date);
  return position ? row_at(*position) : Row{};
}

void OpenTable::find_batch(std::span<Row*> keys) const {
  if (!groups_) {
    std::array<const char*, batch_size> records{};
    std::array<KeyedReader::Found, batch_size> found{};
    for (std::size_t i = 0; i < keys.size(); ++i) records[i] = keys[i]->record;
    keyed_->find_all(std::span(records).first(keys.size()), found);
    for (std::size_t i = 0; i < keys.size(); ++i) *keys[i] = {found[i].id == RowId::none ? nullptr : found[i].record};
    return;
  }
  std::array<std::uint64_t, batch_size> hashes{};
  std::array<std::optional<std::uint32_t>, batch_size> found{};
  for (std::size_t i = 0; i < keys.size(); ++i)
    groups_->prefetch_slot(hashes[i] = key_hash(record_key(keys[i]->record)));
  for (std::size_t i = 0; i < keys.size(); ++i) groups_->prefetch_group(hashes[i]);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    found[i] = groups_->last(record_key(keys[i]->record), hashes[i], static_cast<std::int32_t>(keys[i]->number));
    if (found[i] && keyed_) __builtin_prefetch(&ids_[*found[i]]);
  }
  for (std::size_t i = 0; keyed_ && i < keys.size(); ++i) {
    if (found[i]) keyed_->prefetch(ids_[*found[i]]);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) *keys[i] = found[i] ? row_at(*found[i]) : Row{};
}

void OpenTable::find_all(std::span<Row> keys) const {
  std::array<Row*, batch_size> batch{};
  std::size_t count = 0;
  // Neighbouring records often have the same key, as the items of one document do. They share one lookup.
  const char* previous = nullptr;
  std::uint32_t previous_date = 0;
  for (Row& key : keys) {
    key.dropped =
        key.record && previous && key.number == previous_date && same_key(record_key(key.record), record_key(previous));
    previous = key.record;
    previous_date = key.number;
    batch[count] = &key;
    count += key.record && !key.dropped ? 1 : 0;
    if (count == batch_size) find_batch(std::span(batch).first(std::exchange(count, 0)));
  }
  find_batch(std::span(batch).first(count));
  Row answer;
  for (Row& key : keys) {
    if (key.dropped) {
      key = answer;
    } else {
      answer = key;
    }
  }
}

void OpenTable::copy_matches(std::string_view key, LocalTable& into) const {
  if (groups_) {
    for (const std::uint32_t position : groups_->positions(key)) into.add(row_at(position));
  } else if (const char* const record = keyed_->row(key)) {
    into.add({record});
  }
}

}  // namespace bwchain
