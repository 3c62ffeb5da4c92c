#include "runtime/store/stored_tables.h"

#include <cmath>

#include "runtime/store/change_log.h"
#include "runtime/store/record_log.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

using TablePtr = std::shared_ptr<const ReadableTable>;

/// For a keyed store, the records that wait for activation.
TablePtr green_records(const ObjectState& state) {
  const auto log = std::make_shared<RecordLog>();
  for (const auto& request : state.requests) {
    if (request->status != Request::Status::green || request->activation != 0) continue;
    if (request->hides) {
      log->hide(*request);
    } else {
      log->add(*request);
    }
  }
  return log;
}

TablePtr change_log(const Object& store, const ObjectState& state) {
  const auto log = std::make_shared<Concatenation>();
  for (const auto& activation : state.activations) {
    if (!activation->is_purged) log->add(std::make_shared<ChangeLog>(*activation, &store.schema));
  }
  return log;
}

TablePtr requests(const Table& table, const ObjectState& state) {
  constexpr double milliseconds_per_second = 1000;
  const auto rows = std::make_shared<LocalTable>();
  for (const auto& request : state.requests) {
    if (table.dtp && request->dtp != table.dtp->name) continue;
    rows->add_values(table.schema,
                     std::array{Datum::of_number(request->number), Datum::of_text(request->mode),
                                Datum::of_text(request->status == Request::Status::green ? "green" : "red"),
                                Datum::of_number(request->rows), Datum::of_number(std::to_underlying(request->started)),
                                Datum::of_number(std::llround(request->seconds * milliseconds_per_second)),
                                Datum::of_text(request->message)});
  }
  return rows;
}

TablePtr error_stack(const Dtp& dtp, const ObjectState& state) {
  const auto stack = std::make_shared<RecordLog>();
  if (const auto own = state.dtps.find(dtp.name); own != state.dtps.end()) {
    for (const Part& part : own->second.errors) stack->add(0, part.records);
  }
  return stack;
}

}  // namespace

TablePtr open_stored(const Table& table, const ObjectState& state) {
  switch (table.facet) {
    case Table::Facet::inbound: return green_records(state);
    case Table::Facet::change_log: return change_log(*table.object, state);
    case Table::Facet::requests: return requests(table, state);
    case Table::Facet::errors: return error_stack(*table.dtp, state);
    default: return table.object->is_log() ? green_records(state) : std::make_shared<KeyedReader>(state.active);
  }
}

}  // namespace bwchain
