#include "runtime/store/record_log.h"

namespace bwchain {

void RecordLog::add(std::int64_t request, const SegmentPtr& records) {
  Row first{.request = request, .number = 1};
  if (!pieces_.empty() && pieces_.back().first.request == request) {
    first.number = pieces_.back().first.number + pieces_.back().segment->rows_in(pieces_.back().block);
  }
  for (std::size_t block = 0; block < records->block_count(); ++block) {
    pieces_.push_back({records.get(), block, first});
    first.number += records->rows_in(block);
  }
  segments_.push_back(records);
}

void RecordLog::add(const Request& request) {
  for (const Part& part : request.parts) add(request.number, part.records);
}

void RecordLog::hide(const Request& deletion) {
  const auto earlier = static_cast<std::ptrdiff_t>(hidden_.size());
  std::ranges::copy(deletion.hides->words(0), std::back_inserter(hidden_));
  std::ranges::inplace_merge(hidden_, hidden_.begin() + earlier);
}

std::size_t RecordLog::rows_in(std::size_t index) const {
  const Piece& piece = pieces_[index];
  const std::size_t count = piece.segment->rows_in(piece.block);
  const std::uint64_t first = id_of(piece.first);
  return count - (std::ranges::lower_bound(hidden_, first + count) - std::ranges::lower_bound(hidden_, first));
}

void RecordLog::read(std::size_t index, std::vector<Row>& rows, Arena& /*scratch*/) const {
  const Piece& piece = pieces_[index];
  Row row = piece.first;
  for_each_record(piece.segment->block(piece.block), [&](const char* record) {
    row.record = record;
    row.mode = mode_.value_or(record_mode(record));
    if (hidden_.empty() || !std::ranges::binary_search(hidden_, id_of(row))) rows.push_back(row);
    ++row.number;
  });
}

void Concatenation::add(std::shared_ptr<const ReadableTable> table) {
  starts_.push_back(starts_.back() + table->piece_count());
  tables_.push_back(std::move(table));
}

std::size_t Concatenation::rows_in(std::size_t piece) const {
  const std::size_t table = table_of(piece);
  return tables_[table]->rows_in(piece - starts_[table]);
}

void Concatenation::read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const {
  const std::size_t table = table_of(piece);
  tables_[table]->read(piece - starts_[table], rows, scratch);
}

}  // namespace bwchain
