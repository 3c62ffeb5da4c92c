#include "runtime/process/target_writer.h"

namespace bwchain {

void TargetWriter::write(std::span<const Row> rows, std::size_t task) {
  if (target_.kind == ObjectKind::cube) return add_up(rows);
  for (const Row& row : rows) {
    if (blocks_.is_full()) blocks_.flush(out_, task);
    char* const record = blocks_.add(record_bytes(row.record));
    set_record_mode(record, row.mode);
    if (is_reversal(row.mode)) negate_key_figures(target_.schema, record);
    if (const Field* writers = target_.writers)
      store_number(record + part_offset(*writers, record) + writers->offset, writers->width, writer_);
    if (target_.feeds) {
      const bool feeds = row.mode == RecordMode::after || row.mode == RecordMode::fresh;
      write_number(*target_.feeds, record, Datum::of_number(feeds ? 1 : is_reversal(row.mode) ? -1 : 0));
    }
  }
}

void TargetWriter::add_up(std::span<const Row> rows) {
  hashes_.clear();
  for (const Row& row : rows) index_.prefetch(hashes_.emplace_back(key_hash(record_key(row.record))));
  for (const std::uint64_t hash : hashes_) {
    if (const auto likely = index_.find(hash, [](std::uint32_t) { return true; }))
      __builtin_prefetch(totals_[*likely] + record_header_size);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const char* record = rows[i].record;
    if (is_reversal(rows[i].mode)) {
      negated_ = record_bytes(record);
      negate_key_figures(target_.schema, negated_.data());
      record = negated_.data();
    }
    const std::string_view key = record_key(record);
    const std::optional<std::uint32_t> known =
        index_.find(hashes_[i], [&](std::uint32_t total) { return same_key(record_key(totals_[total]), key); });
    if (known && in_place_.combine(totals_[*known], record)) continue;
    if (!known) index_.insert(hashes_[i], static_cast<std::uint32_t>(totals_.size()));
    totals_.push_back(copy_record(record, arena_));
  }
}

void TargetWriter::end_task(std::size_t task) {
  for (const char* total : totals_) {
    if (blocks_.is_full()) blocks_.flush(out_, task);
    set_record_mode(blocks_.add(record_bytes(total)), RecordMode::additive);
  }
  blocks_.flush(out_, task);
  totals_.clear();
  index_.clear();
  arena_.clear();
}

}  // namespace bwchain
