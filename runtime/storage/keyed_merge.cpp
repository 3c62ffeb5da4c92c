#include "runtime/storage/keyed_update.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

/// The first input has what says that a key has no row, oldest first, and the second the rows.
class Newest final : public Fold {
 public:
  Result apply(const char* /*old*/, std::span<const Step> steps, Arena& /*arena*/) const override {
    const Step newest = steps.back();
    return {record_data(newest.record).empty() ? nullptr : newest.record, newest.input == 0};
  }
  bool stands_alone(Step step) const override { return step.input == 1; }
};

/// The lowest of the top layers that are due to become one; the number of layers if none is.
std::size_t first_to_merge(const KeyedTable& table) {
  // A layer is merged once those above it hold this many times its records, so each record is copied a few times only.
  constexpr std::size_t fan_in = 3;
  constexpr std::size_t most_layers = 24;
  constexpr std::size_t small = 1024;
  std::size_t first = table.size() > most_layers ? most_layers / 2 : table.size();
  std::size_t above = 0;
  for (std::size_t layer = table.size(); layer-- > 0;) {
    const std::size_t records = std::max(table[layer]->record_count, small);
    if (above >= fan_in * records) first = std::min(first, layer);
    above += records;
  }
  const bool is_mostly_superseded = above > 2 * row_count(table) + most_layers * small;
  return is_mostly_superseded ? 0 : first;
}

SegmentPtr absent_keys(const KeyedTable& table, std::size_t first, SegmentSpace& space) {
  RecordWriter keys(space);
  for (const auto& layer : std::span(table).subspan(first)) {
    const SegmentRun records(layer->records);
    for (std::size_t partition = 0; partition < layer->index->block_count(); ++partition) {
      for (const std::uint64_t slot : layer->index->words(partition)) {
        if (slot & IndexSlot::flag) keys.add(records.record(slot), RecordMode::after);
      }
    }
  }
  return keys.finish();
}

SegmentPtr rows_from(const KeyedTable& table, std::size_t first, SegmentSpace& space, const Workers& workers) {
  constexpr std::size_t pieces_per_task = 16;
  const KeyedReader reader(table);
  const std::size_t start = reader.first_piece_of(first);
  const std::unique_ptr<SegmentWriter> writer = space.new_segment();
  workers.run((reader.piece_count() - start + pieces_per_task - 1) / pieces_per_task, [&](std::size_t task, unsigned) {
    BlockBuffer buffer;
    std::vector<Row> rows;
    Arena unused;
    const std::size_t begin = start + task * pieces_per_task;
    for (std::size_t piece = begin; piece < std::min(begin + pieces_per_task, reader.piece_count()); ++piece) {
      rows.clear();
      reader.read(piece, rows, unused);
      for (const Row& row : rows) buffer.add(record_bytes(row.record));
      if (buffer.is_full()) buffer.flush(*writer, task);
    }
    buffer.flush(*writer, task);
  });
  return writer->finish();
}

}  // namespace

KeyedTable merge_layers(const KeyedTable& table, SegmentSpace& space, const Workers& workers) {
  const std::size_t first = first_to_merge(table);
  if (first == table.size()) return table;
  const KeyedTable lower(table.begin(), table.begin() + static_cast<std::ptrdiff_t>(first));
  SegmentPtr absent = absent_keys(table, first, space);
  if (first == 0) {
    // With nothing below, a bare key has nothing to hide, and need not be carried along.
    const KeyedReader reader(table);
    RecordWriter hidden_rows(space);
    for (std::size_t block = 0; block < absent->block_count(); ++block) {
      for_each_record(absent->block(block), [&](const char* record) {
        const std::string_view key = record_key(record);
        const KeyedReader::Found newest = reader.find(key, key_hash(key));
        if (newest.id == RowId::none && !record_data(newest.record).empty())
          hidden_rows.add(newest.record, RecordMode::after);
      });
    }
    absent = hidden_rows.finish();
  }
  return update_table(lower, {std::move(absent), rows_from(table, first, space, workers)}, Newest(), true, space,
                      workers)
      .table;
}

}  // namespace bwchain
