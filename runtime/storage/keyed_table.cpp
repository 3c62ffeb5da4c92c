#include "runtime/storage/keyed_table.h"

#include "stdlib/primitives/hash.h"

namespace bwchain {

void lay_out_index(std::span<const std::uint64_t> entries, std::vector<std::uint64_t>& slots) {
  const std::size_t size = entries.size() + entries.size() / 2 + 1;
  slots.assign(size, 0);
  for (const std::uint64_t entry : entries) {
    std::size_t at = IndexSlot::home(entry, size);
    while (slots[at] != 0) at = at + 1 == size ? 0 : at + 1;
    slots[at] = entry;
  }
}

SegmentRun::SegmentRun(std::vector<SegmentPtr> segments) : segments_(std::move(segments)) {
  for (const SegmentPtr& segment : segments_) ends_.push_back(block_count() + segment->block_count());
}

std::size_t SegmentRun::row_count() const {
  std::size_t count = 0;
  for (const SegmentPtr& segment : segments_) count += segment->row_count();
  return count;
}

KeyedReader::KeyedReader(KeyedTable table) : table_(std::move(table)) {
  for (const auto& layer : table_)
    first_pieces_.push_back(first_pieces_.back() + runs_.emplace_back(layer->records).block_count());
}

template <typename Visit>
bool KeyedReader::probe(std::size_t layer, std::uint64_t hash, const Visit& visit) const {
  const Segment& index = *table_[layer]->index;
  const std::size_t partition = IndexSlot::partition(hash, index.block_count());
  const std::size_t size = index.size_of(partition) / sizeof(std::uint64_t);
  const std::uint64_t tag = IndexSlot::tag_of_hash(hash);
  for (std::size_t at = IndexSlot::home(tag, size);; at = at + 1 == size ? 0 : at + 1) {
    const std::uint64_t slot = index.word(partition, at);
    if (slot == 0) return false;
    if (IndexSlot::tag(slot) == tag && visit(slot)) return true;
  }
}

inline KeyedReader::Found KeyedReader::found_by(std::size_t layer, std::uint64_t slot) const {
  return {runs_[layer].record(slot),
          slot & IndexSlot::flag ? RowId::none : RowId::of(layer, 0, slot & RowId::locator_mask)};
}

KeyedReader::Found KeyedReader::find(std::string_view key, std::uint64_t hash) const {
  Found found;
  for (std::size_t layer = table_.size(); layer-- > 0 && !found.record;) {
    probe(layer, hash, [&](std::uint64_t slot) {
      const Found entry = found_by(layer, slot);
      if (same_key(record_key(entry.record), key)) found = entry;
      return found.record != nullptr;
    });
  }
  return found;
}

const char* KeyedReader::row(std::string_view key) const {
  const Found found = find(key, key_hash(key));
  return found.id == RowId::none ? nullptr : found.record;
}

void KeyedReader::find_all(std::span<const char* const> records, std::span<Found> found) const {
  constexpr std::size_t batch = 128;
  std::array<std::uint64_t, batch> hashes;
  std::array<std::pair<std::size_t, std::uint64_t>, batch> likely;
  for (std::size_t first = 0; first < records.size(); first += batch) {
    const std::size_t count = std::min(batch, records.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = key_hash(record_key(records[first + i]));
      for (const auto& layer : table_) {
        const std::size_t partition = IndexSlot::partition(hashes[i], layer->index->block_count());
        const std::size_t size = layer->index->size_of(partition) / sizeof(std::uint64_t);
        layer->index->prefetch(partition,
                               IndexSlot::home(IndexSlot::tag_of_hash(hashes[i]), size) * sizeof(std::uint64_t));
      }
    }
    // The newest entry with a key's tag is nearly always the key's own.
    for (std::size_t i = 0; i < count; ++i) {
      likely[i] = {};
      for (std::size_t layer = table_.size(); layer-- > 0 && likely[i].second == 0;) {
        probe(layer, hashes[i], [&](std::uint64_t slot) {
          runs_[layer].prefetch(slot);
          likely[i] = {layer, slot};
          return true;
        });
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto [layer, slot] = likely[i];
      const std::string_view key = record_key(records[first + i]);
      Found& result = found[first + i] = slot == 0 ? Found{} : found_by(layer, slot);
      if (result.record && !same_key(record_key(result.record), key)) result = find(key, hashes[i]);
    }
  }
}

std::uint64_t KeyedReader::start_of(std::size_t piece) const {
  const std::size_t layer = std::ranges::upper_bound(first_pieces_, piece) - first_pieces_.begin() - 1;
  return RowId::of(layer, piece - first_pieces_[layer], 0);
}

std::vector<std::uint64_t> KeyedReader::superseded_in(std::uint64_t block_start) const {
  std::vector<std::uint64_t> ids;
  for (std::size_t layer = RowId::layer(block_start); layer < table_.size(); ++layer) {
    const std::span<const std::uint64_t> all = table_[layer]->superseded->words(0);
    const auto earlier = static_cast<std::ptrdiff_t>(ids.size());
    ids.insert(ids.end(), std::ranges::lower_bound(all, block_start),
               std::ranges::lower_bound(all, block_start + block_reach));
    std::ranges::inplace_merge(ids, ids.begin() + earlier);
  }
  return ids;
}

std::size_t KeyedReader::rows_in(std::size_t piece) const {
  const std::uint64_t start = start_of(piece);
  const SegmentRun::Place at = runs_[RowId::layer(start)].place(RowId::block(start));
  return at.segment.rows_in(at.block) - superseded_in(start).size();
}

template <typename Visit>
void KeyedReader::for_each_row(std::size_t piece, const Visit& visit) const {
  const std::uint64_t start = start_of(piece);
  const SegmentRun::Place at = runs_[RowId::layer(start)].place(RowId::block(start));
  std::vector<std::uint64_t> superseded = superseded_in(start);
  if (superseded.size() == at.segment.rows_in(at.block)) return;
  superseded.push_back(RowId::none);
  const std::string_view records = at.segment.block(at.block);
  const std::uint64_t* next = superseded.data();
  for_each_record(records, [&](const char* record) {
    const std::uint64_t id = start + static_cast<std::uint64_t>(record - records.begin());
    if (id == *next) {
      ++next;
    } else {
      visit(record, id);
    }
  });
}

void KeyedReader::read(std::size_t piece, std::vector<Row>& rows, Arena& /*scratch*/) const {
  for_each_row(piece, [&](const char* record, std::uint64_t) { rows.push_back({record}); });
}

std::vector<std::uint64_t> KeyedReader::ids() const {
  std::vector<std::uint64_t> all;
  all.reserve(row_count());
  for (std::size_t piece = 0; piece < piece_count(); ++piece)
    for_each_row(piece, [&](const char*, std::uint64_t id) { all.push_back(id); });
  return all;
}

std::optional<std::uint64_t> KeyedReader::fingerprint() const {
  std::string places;
  for (const auto& layer : table_) {
    const std::optional<SegmentPlace> place = layer->index->place();
    if (!place) return std::nullopt;
    places += fmt::format("{} {} ", place->file, place->directory);
  }
  return key_hash(places);
}

}  // namespace bwchain
