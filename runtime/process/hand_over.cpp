#include "runtime/process/hand_over.h"

namespace bwchain {
namespace {

void negate_if_reversal(const Schema& schema, Row& row, Arena& arena) {
  if (!is_reversal(row.mode)) return;
  char* const copy = copy_record(row.record, arena);
  negate_key_figures(schema, copy);
  row.record = copy;
}

}  // namespace

HandOver::HandOver(const Dtp& dtp, const Transformation::Stage& stage, LocalTable& package)
    : dtp_(dtp), stage_(stage), given_(package.all().begin(), package.all().end()) {
  std::uint32_t line = 0;
  for (Row& row : package.all()) {
    row.request = row.number = ++line;
    negate_if_reversal(*stage.kernel->package_schema(), row, package.arena());
  }
}

/// A `D` record has only its key, so a condition on other fields says nothing about it.
void HandOver::restore_deletions(LocalTable& rows) const {
  std::vector<bool> is_kept(given_.size() + 1);
  for (const Row& row : rows.all()) is_kept[row.number] = true;
  for (std::uint32_t line = 1; line <= given_.size(); ++line) {
    const Row& row = given_[line - 1];
    if (row.mode == RecordMode::deletion && !is_kept[line]) rows.add({row.record, line, line, row.mode});
  }
}

void HandOver::take_back(LocalTable& rows, std::span<Machine::Fault> faults) const {
  for (Machine::Fault& fault : faults) {
    if (fault.source_record == 0 || fault.source_record > given_.size()) throw ProcessError("{}", fault.message);
    const Row& origin = given_[fault.source_record - 1];
    fault = {origin.number, origin.origin, std::move(fault.message)};
  }
  if (stage_.abap->drops_by_values && !stage_.makes_rows) restore_deletions(rows);

  const Schema& schema = stage_.makes_rows ? *stage_.kernel->result_schema() : *stage_.kernel->package_schema();
  std::uint32_t previous = given_.empty() ? 0 : given_.front().number;
  for (Row& row : rows.all()) {
    const std::int64_t line = row.number != 0 ? row.number : row.request;
    const Row* const origin = line >= 1 && line <= std::ssize(given_) ? &given_[line - 1] : nullptr;
    const bool has_mode = stage_.abap->sets_modes || row.number != 0;
    if ((!origin || !has_mode) && dtp_.has_before_images && faults.empty()) {
      throw ProcessError(
          "{}: the routine has made a row that belongs to no record, so no before image from {} could take it back. "
          "Give it the RECORD and the RECORDMODE of its source, or use a DTP with `mode = full`",
          stage_.kernel->span.place(), dtp_.source->name);
    }
    if (!stage_.abap->sets_modes && row.number != 0) row.mode = origin->mode;
    row.number = previous = origin ? origin->number : previous;
    row.origin = origin ? origin->origin : Row::Origin::package;
    negate_if_reversal(schema, row, rows.arena());
  }
}

}  // namespace bwchain
