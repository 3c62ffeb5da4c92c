#include "runtime/query/kept_tables.h"

#include "runtime/query/machine.h"

namespace bwchain {

KeptTables::KeptTables(bool may_go_back) : budget_(query_memory_limit()), may_go_back_(may_go_back) {}

void KeptTables::add(std::size_t number) {
  tables_.resize(std::max(tables_.size(), number + 1));
  tables_[number].now = std::make_unique<LocalTable>(&budget_);
}

std::unique_ptr<LocalTable> KeptTables::copy_of(LocalTable& table) {
  auto copy = std::make_unique<LocalTable>(&budget_);
  table.close_gap();
  copy->add(table.all());
  copy->own_records();
  return copy;
}

void KeptTables::start_package() {
  // Replaced and deleted records stay in a table's arena. A large table is rid of them more seldom.
  constexpr std::int64_t rows_worth_a_package = 20'000;
  for (Kept& kept : tables_) {
    if (!kept.now || kept.now->version() == kept.version) continue;
    if (std::cmp_greater(++kept.changed_packages, kept.now->count / rows_worth_a_package) || kept.now->changed_fields) {
      kept.now = copy_of(*kept.now);
      kept.changed_packages = 0;
    }
    if (may_go_back_) kept.at_start = copy_of(*kept.now);
    kept.version = kept.now->version();
  }
}

void KeptTables::go_back() {
  if (!may_go_back_) return;
  for (Kept& kept : tables_) {
    if (!kept.now || kept.now->version() == kept.version) continue;
    kept.now = kept.at_start ? copy_of(*kept.at_start) : std::make_unique<LocalTable>(&budget_);
    kept.version = kept.now->version();
  }
}

}  // namespace bwchain
