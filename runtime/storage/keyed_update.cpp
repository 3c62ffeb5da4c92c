#include "runtime/storage/keyed_update.h"

#include <bit>
#include <deque>
#include <numeric>
#include <utility>

#include "runtime/table/sort.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

/// A partition's keys, slots and records should stay in the second-level cache.
constexpr std::size_t records_per_partition = 8192;
constexpr std::size_t most_partitions = std::size_t{1} << 15;
constexpr std::size_t most_blocks = std::size_t{1} << (RowId::locator_bits - RowId::offset_bits);

/// The input's records as index entries, in a segment so that they need not fit in memory. It has a block for each
/// stretch of the input: where each partition starts, and then the entries by partition, in their order. An entry is
/// flagged if its record stands alone.
SegmentPtr scatter(const SegmentRun& input, std::size_t partitions, const Fold& fold, SegmentSpace& space,
                   const Workers& workers) {
  constexpr std::size_t most_stretches = 256;
  constexpr std::size_t fewest_blocks = 16;
  const std::size_t blocks = std::max(fewest_blocks, (input.block_count() + most_stretches - 1) / most_stretches);
  const std::unique_ptr<SegmentWriter> stretches = space.new_segment();
  std::vector<std::vector<std::pair<std::uint64_t, std::uint32_t>>> unsorted(workers.count());
  workers.run((input.block_count() + blocks - 1) / blocks, [&](std::size_t task, unsigned worker) {
    auto found = std::move(unsorted[worker]);
    found.clear();
    std::vector<std::uint64_t> next(partitions + 1);
    next.front() = next.size();
    for (std::size_t block = task * blocks; block < std::min((task + 1) * blocks, input.block_count()); ++block) {
      const SegmentRun::Place at = input.place(block);
      const std::string_view records = at.segment.block(at.block);
      for_each_record(records, [&](const char* record) {
        const std::uint64_t hash = key_hash(record_key(record));
        const std::uint64_t flag = fold.stands_alone({record, at.index}) ? IndexSlot::flag : 0;
        const std::size_t partition = IndexSlot::partition(hash, partitions);
        found.emplace_back(IndexSlot::tag_of_hash(hash) | flag | RowId::of(0, block, record - records.begin()),
                           partition);
        ++next[partition + 1];
      });
    }
    std::inclusive_scan(next.begin(), next.end(), next.begin());
    std::vector<std::uint64_t> words = next;
    words.resize(next.back());
    for (const auto& [entry, partition] : found) words[next[partition]++] = entry;
    stretches->add_words(task, words);
    unsorted[worker] = std::move(found);
  });
  return stretches->finish();
}

/// What all partitions of one update share.
struct Update {
  const KeyedReader old;
  const std::size_t layer;
  const SegmentRun input;
  const Fold& fold;
  const bool adopt;
  std::unique_ptr<SegmentWriter> records;
  std::unique_ptr<SegmentWriter> index;
  std::unique_ptr<SegmentWriter> changes;

  // These change only within a partition's turn.
  Turnstile turnstile;
  std::size_t next_block = 0;
  std::vector<std::uint64_t> superseded;
  KeyedUpdate outcome;
  std::int64_t row_balance = 0;
};

/// Works through one partition after another, in memory that it keeps.
class alignas(64) PartitionUpdate {
 public:
  explicit PartitionUpdate(Update& update) : update_(update) {}

  void run(std::size_t partition, const Segment& stretches) {
    Turnstile::Turn turn(update_.turnstile, partition);
    entries_.clear();
    for (std::size_t stretch = 0; stretch < stretches.block_count(); ++stretch) {
      const std::uint64_t* const words = stretches.words(stretch).data();
      entries_.insert(entries_.end(), words + words[partition], words + words[partition + 1]);
    }
    group_by_key();
    fold_keys();

    turn.enter();
    // Only now is it known where this partition's blocks stand among those of the layer.
    const std::uint64_t shift =
        RowId::of(0, std::exchange(update_.next_block, update_.next_block + blocks_.block_count()), 0);
    if (update_.next_block > most_blocks) throw ProcessError("one activation may write 512 GiB");
    for (const std::uint64_t id : superseded_) update_.superseded.push_back(settled(id, shift));
    update_.outcome.added += counts_.added;
    update_.outcome.changed += counts_.changed;
    update_.outcome.removed += counts_.removed;
    update_.outcome.repeated += counts_.repeated;
    update_.row_balance += static_cast<std::int64_t>(counts_.added) - static_cast<std::int64_t>(counts_.removed);
    turn.leave();

    blocks_.flush(*update_.records, partition);
    write_index(partition, shift);
    for (std::uint64_t& id : changes_) id = settled(id, shift);
    const std::size_t log_rows = changes_.size() - static_cast<std::size_t>(std::ranges::count(changes_, RowId::none));
    if (!changes_.empty()) update_.changes->add_words(partition, changes_, log_rows);
  }

 private:
  /// The entries of one key, linked by `next_`.
  struct Key {
    std::uint32_t first;
    std::uint32_t last;
  };

  /// Marks the id of a record in `blocks_`, whose block number is not final. No table has that many layers.
  static constexpr std::uint64_t unsettled = std::uint64_t{1} << 62;

  static std::uint64_t settled(std::uint64_t id, std::uint64_t shift) {
    return id != RowId::none && (id & unsettled) ? (id ^ unsettled) + shift : id;
  }

  std::uint64_t id_in_layer(std::uint64_t entry) const {
    return RowId::of(update_.layer, 0, entry & RowId::locator_mask);
  }

  void group_by_key() {
    const SegmentRun& input = update_.input;
    // One key may have most of the records, so the table is not sized by their number alone.
    std::size_t size = 2 * std::min(entries_.size(), 4 * records_per_partition) + 1;
    table_.assign(size, 0);
    keys_.clear();
    next_.resize(entries_.size());
    const auto free_slot_for = [&](std::uint64_t entry, const auto& is_same) {
      std::size_t at = IndexSlot::home(entry, size);
      while (table_[at] != 0 && !is_same(entries_[keys_[table_[at] - 1].first])) at = at + 1 == size ? 0 : at + 1;
      return at;
    };
    constexpr std::size_t ahead = 16;
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
      if (reads_all_records() && i + ahead < entries_.size()) input.prefetch(entries_[i + ahead]);
      const std::uint64_t entry = entries_[i];
      std::uint32_t& slot = table_[free_slot_for(entry, [&](std::uint64_t other) {
        return IndexSlot::tag(other) == IndexSlot::tag(entry) &&
               same_key(record_key(input.record(other)), record_key(input.record(entry)));
      })];
      if (slot != 0) {
        next_[std::exchange(keys_[slot - 1].last, i)] = i;
        continue;
      }
      keys_.push_back({i, i});
      slot = static_cast<std::uint32_t>(keys_.size());
      if (2 * keys_.size() <= size) continue;
      table_.assign(size *= 2, 0);
      for (std::uint32_t key = 0; key < keys_.size(); ++key) {
        table_[free_slot_for(entries_[keys_[key].first], [](std::uint64_t) { return false; })] = key + 1;
      }
    }
  }

  bool reads_all_records() const { return update_.layer > 0 || !update_.adopt; }

  void fold_keys() {
    slots_.clear();
    superseded_.clear();
    changes_.clear();
    counts_ = {};
    constexpr std::size_t batch = 128;
    std::array<const char*, batch> records{};
    std::array<KeyedReader::Found, batch> found{};
    for (std::size_t first = 0; first < keys_.size(); first += batch) {
      const std::span keys = std::span(keys_).subspan(first, std::min(batch, keys_.size() - first));
      if (update_.layer > 0) {
        for (std::size_t i = 0; i < keys.size(); ++i) records[i] = update_.input.record(entries_[keys[i].first]);
        update_.old.find_all(std::span(records).first(keys.size()), found);
      }
      for (std::size_t i = 0; i < keys.size(); ++i) fold_key(keys[i], found[i]);
      arena_.clear();
    }
  }

  void fold_key(const Key& key, const KeyedReader::Found& old) {
    const std::uint64_t first = entries_[key.first];
    if (!reads_all_records() && key.first == key.last && (first & IndexSlot::flag)) {
      slots_.emplace_back(IndexSlot::tag(first), id_in_layer(first));
      ++counts_.added;
      return;
    }
    steps_.clear();
    for_each_entry(key, [&](std::uint64_t entry) {
      steps_.push_back({update_.input.record(entry), update_.input.place(RowId::block(entry)).index});
    });
    if (steps_.size() > 1) {
      const auto records =
          std::ranges::count_if(steps_, [&](Fold::Step step) { return update_.fold.holds_records(step.input); });
      counts_.repeated += std::max<std::ptrdiff_t>(records - 1, 0);
    }
    const char* const old_row = old.record && !record_data(old.record).empty() ? old.record : nullptr;
    const Fold::Result result = update_.fold.apply(old_row, steps_, arena_);
    const bool was_seen = old.id != RowId::none;
    const bool is_seen = result.record && !result.is_hidden;
    const bool is_unchanged = old_row && result.record
                                  ? was_seen == is_seen && record_data(old_row) == record_data(result.record)
                                  : !old_row && !result.record;
    std::uint64_t id = RowId::none;
    if (update_.adopt) {
      const Fold::Step* step = steps_.data();
      for_each_entry(key, [&](std::uint64_t entry) {
        if ((step++)->record == result.record && !is_unchanged) {
          id = id_in_layer(entry);
        } else {
          superseded_.push_back(id_in_layer(entry));
        }
      });
    }
    if (is_unchanged) return;

    if (id == RowId::none) id = write(result.record, steps_.front().record);
    slots_.emplace_back(IndexSlot::tag(first) | (is_seen ? 0 : IndexSlot::flag), id);
    if (!is_seen) superseded_.push_back(id);
    if (was_seen) superseded_.push_back(old.id);
    if (was_seen == is_seen && (!is_seen || !update_.fold.is_visible_change(old_row, result.record))) return;
    ++(!was_seen ? counts_.added : is_seen ? counts_.changed : counts_.removed);
    if (update_.layer > 0) changes_.insert(changes_.end(), {old.id, is_seen ? id : RowId::none});
  }

  template <typename Visit>
  void for_each_entry(const Key& key, const Visit& visit) const {
    for (std::uint32_t at = key.first; at != key.last; at = next_[at]) visit(entries_[at]);
    visit(entries_[key.last]);
  }

  /// With no row, writes only the key of `keyed`.
  std::uint64_t write(const char* row, const char* keyed) {
    const std::size_t key_size = record_key(keyed).size();
    const std::string_view bytes = row ? record_bytes(row) : std::string_view(keyed, record_header_size + key_size);
    write_record_header(blocks_.add(bytes), bytes.size(), key_size);
    const BlockBuffer::Place place = blocks_.place_of_last();
    return RowId::of(update_.layer, place.block, place.offset) | unsettled;
  }

  void write_index(std::size_t partition, std::uint64_t shift) {
    entries_.clear();
    for (const auto& [head, id] : slots_) entries_.push_back(head | (settled(id, shift) & RowId::locator_mask));
    lay_out_index(entries_, index_);
    update_.index->add_words(partition, index_);
  }

  Update& update_;
  std::vector<std::uint64_t> entries_;
  std::vector<std::uint32_t> table_;
  std::vector<Key> keys_;
  std::vector<std::uint32_t> next_;
  std::vector<Fold::Step> steps_;
  Arena arena_;

  BlockBuffer blocks_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> slots_;  ///< Each entry's tag and flag, and its record's id.
  std::vector<std::uint64_t> index_;
  std::vector<std::uint64_t> superseded_;
  std::vector<std::uint64_t> changes_;
  KeyedUpdate counts_;
};

}  // namespace

KeyedUpdate update_table(const KeyedTable& table, std::vector<SegmentPtr> inputs, const Fold& fold, bool adopt,
                         SegmentSpace& space, const Workers& workers) {
  Update update{
      KeyedReader(table),  table.size(),       SegmentRun(std::move(inputs)), fold, adopt, space.new_segment(),
      space.new_segment(), space.new_segment()};
  if (update.input.block_count() > most_blocks) throw ProcessError("one activation may read 256 GiB");
  if (adopt) update.next_block = update.input.block_count();
  const std::size_t partitions =
      std::min(std::bit_ceil(update.input.row_count() / records_per_partition + 1), most_partitions);
  {
    const SegmentPtr stretches = scatter(update.input, partitions, fold, space, workers);
    std::deque<PartitionUpdate> hands;
    while (hands.size() < workers.count()) hands.emplace_back(update);
    workers.run(partitions, [&](std::size_t partition, unsigned worker) { hands[worker].run(partition, *stretches); });
  }

  Layer layer{.records = adopt ? update.input.segments() : std::vector<SegmentPtr>(), .index = update.index->finish()};
  layer.records.push_back(update.records->finish());
  std::erase_if(layer.records, [](const SegmentPtr& segment) { return segment->block_count() == 0; });
  sort_numbers(update.superseded);
  const std::unique_ptr<SegmentWriter> superseded = space.new_segment();
  superseded->add_words(0, update.superseded);
  layer.superseded = superseded->finish();
  layer.record_count = SegmentRun(layer.records).row_count();
  layer.table_rows = row_count(table) + update.row_balance;

  update.outcome.table = table;
  if (layer.record_count > 0) update.outcome.table.push_back(std::make_shared<Layer>(std::move(layer)));
  if (!table.empty()) update.outcome.changes = update.changes->finish();
  return std::move(update.outcome);
}

}  // namespace bwchain
