#include "runtime/store/change_log.h"

namespace bwchain {

ChangeLog::ChangeLog(const Activation& activation, const Schema* negating)
    : number_(activation.number), table_(activation.after), changes_(activation.changes), negating_(negating) {}

void ChangeLog::read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const {
  if (!changes_) {
    const std::size_t first = rows.size();
    table_.read(piece, rows, scratch);
    for (Row& row : std::span(rows).subspan(first))
      row = {.record = row.record, .request = number_, .mode = RecordMode::fresh};
    return;
  }
  const std::span<const std::uint64_t> ids = changes_->words(piece);
  for (std::size_t i = 0; i < ids.size(); i += 2) {
    const bool has_old = ids[i] != RowId::none;
    const bool has_new = ids[i + 1] != RowId::none;
    if (has_old) {
      table_.prefetch(ids[i]);
      const char* old = table_.record(ids[i]);
      if (negating_) {
        char* const copy = copy_record(old, scratch);
        negate_key_figures(*negating_, copy);
        old = copy;
      }
      rows.push_back({.record = old, .request = number_, .mode = has_new ? RecordMode::before : RecordMode::reverse});
    }
    if (has_new)
      rows.push_back({.record = table_.record(ids[i + 1]),
                      .request = number_,
                      .mode = has_old ? RecordMode::after : RecordMode::fresh});
  }
}

}  // namespace bwchain
