#include "runtime/disk/rewrite.h"

#include "compiler/program/values.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {

Rewrite::Rewrite(const Declaration& from, const Declaration& to, SegmentSpace& space)
    : from_(from.schema()), to_(to.schema()), space_(space), values_(to_.size()) {
  for (const Field& field : to_.fields()) {
    sources_.push_back(from_.find(field.name));
    // A store that gets its first total has rows that one record each has fed.
    if (field.name == "$feeds") values_[to_.index_of(field)] = Datum::of_number(1);
  }
}

const char* Rewrite::converted(const char* record) {
  arena_.clear();
  const bool is_only_a_key = from_.data_part().fixed_size > 0 && record_data(record).empty();
  const char* const whole = is_only_a_key ? record_with_key(from_, record_key(record), arena_) : record;
  for (std::size_t i = 0; i < to_.size(); ++i) {
    if (sources_[i])
      values_[i] = convert(read_field(*sources_[i], whole), sources_[i]->type, to_[i].type, arena_).value();
  }
  char* const result = encode_record(to_, values_, arena_);
  if (is_only_a_key)
    write_record_header(result, record_header_size + record_key(result).size(), record_key(result).size());
  set_record_mode(result, record_mode(record));
  return result;
}

const Rewrite::Moved& Rewrite::moved(const SegmentPtr& segment, bool needs_locators) {
  Moved& known = segments_[segment.get()];
  if (known.segment) {
    ensure(!needs_locators || known.locators.size() == segment->row_count());
    return known;
  }
  const std::unique_ptr<SegmentWriter> writer = space_.new_segment();
  BlockBuffer buffer;
  std::size_t blocks_written = 0;
  if (needs_locators) known.locators.reserve(segment->row_count());
  for (std::size_t block = 0; block < segment->block_count(); ++block) {
    const std::string_view records = segment->block(block);
    for_each_record(records, [&](const char* record) {
      buffer.add(record_bytes(converted(record)));
      const BlockBuffer::Place place = buffer.place_of_last();
      if (needs_locators)
        known.locators.emplace_back(RowId::of(0, block, record - records.begin()),
                                    RowId::of(0, blocks_written + place.block, place.offset));
    });
    blocks_written += buffer.block_count();
    buffer.flush(*writer, 0);
  }
  known.old = segment;
  known.segment = writer->finish();
  return known;
}

void Rewrite::records(SegmentPtr& segment) {
  if (segment) segment = moved(segment, false).segment;
}

std::uint64_t Rewrite::new_locator(const MovedLayer& layer, std::uint64_t locator) {
  const SegmentRun::Place at = layer.old_run.place(RowId::block(locator));
  const auto& [segment, first_block] = layer.segments[at.index];
  const std::pair wanted(RowId::of(0, at.block, RowId::offset(locator)), std::uint64_t{0});
  return std::ranges::lower_bound(segment->locators, wanted)->second + RowId::of(0, first_block, 0);
}

std::uint64_t Rewrite::new_id(const KeyedTable& table, std::uint64_t id) {
  if (id == RowId::none) return id;
  return RowId::of(RowId::layer(id), 0, new_locator(moved(table, RowId::layer(id)), id));
}

/// A key's bytes change with its type, and so does its hash.
SegmentPtr Rewrite::index_of(const MovedLayer& layer, const SegmentRun& records) {
  const Segment& old = *layer.old->index;
  std::vector<std::vector<std::uint64_t>> partitions(old.block_count());
  for (std::size_t block = 0; block < old.block_count(); ++block) {
    for (const std::uint64_t slot : old.words(block)) {
      if (slot == 0) continue;
      const std::uint64_t locator = new_locator(layer, slot);
      const std::uint64_t hash = key_hash(record_key(records.record(locator)));
      partitions[IndexSlot::partition(hash, partitions.size())].push_back(IndexSlot::tag_of_hash(hash) |
                                                                          (slot & IndexSlot::flag) | locator);
    }
  }
  const std::unique_ptr<SegmentWriter> writer = space_.new_segment();
  std::vector<std::uint64_t> slots;
  for (const std::vector<std::uint64_t>& entries : partitions) {
    lay_out_index(entries, slots);
    writer->add_words(0, slots);
  }
  return writer->finish();
}

const Rewrite::MovedLayer& Rewrite::moved(const KeyedTable& table, std::size_t position) {
  const LayerPtr& old = table[position];
  MovedLayer& known = layers_[old.get()];
  if (known.old) return known;
  known = {.old = old, .old_run = SegmentRun(old->records)};
  Layer layer{.record_count = old->record_count, .table_rows = old->table_rows};
  std::size_t blocks = 0;
  for (const SegmentPtr& segment : old->records) {
    const Moved& records = moved(segment, true);
    known.segments.emplace_back(&records, std::exchange(blocks, blocks + records.segment->block_count()));
    layer.records.push_back(records.segment);
  }
  layer.index = index_of(known, SegmentRun(layer.records));
  // Records keep their order, so the list stays sorted.
  layer.superseded = old->superseded;
  changes(layer.superseded, table);
  known.layer = std::make_shared<Layer>(std::move(layer));
  return known;
}

void Rewrite::table(KeyedTable& table) {
  const KeyedTable old = table;
  for (std::size_t layer = 0; layer < old.size(); ++layer) table[layer] = moved(old, layer).layer;
}

void Rewrite::changes(SegmentPtr& changes, const KeyedTable& old_table) {
  if (!changes) return;
  const std::unique_ptr<SegmentWriter> writer = space_.new_segment();
  std::vector<std::uint64_t> ids;
  for (std::size_t block = 0; block < changes->block_count(); ++block) {
    ids.clear();
    for (const std::uint64_t id : changes->words(block)) ids.push_back(new_id(old_table, id));
    writer->add_words(0, ids, changes->rows_in(block));
  }
  changes = writer->finish();
}

}  // namespace bwchain
