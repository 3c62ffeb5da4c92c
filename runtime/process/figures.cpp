#include "runtime/process/figures.h"

#include "runtime/erp/queues.h"
#include "runtime/store/deliveries.h"

namespace bwchain {

std::string_view format_as(Backlog::Kind kind) {
  constexpr std::string_view names[] = {"to_fetch",   "to_activate", "held",     "not_arrived",
                                        "to_collect", "to_load",     "to_repair"};
  return names[std::to_underlying(kind)];
}

bool holds_data(const Object& object) {
  return object.is_stored() && !(object.owner && object.incoming.empty()) &&
         !(object.system && object.system->original);
}

std::size_t rows_held(const ObjectState& state, bool is_log) {
  if (!is_log) return row_count(state.active);
  std::int64_t rows = 0;
  for (const auto& request : state.requests) {
    if (request->status == Request::Status::green && !request->is_purged)
      rows += request->hides ? -request->rows : request->rows;
  }
  return std::max<std::int64_t>(rows, 0);
}

std::size_t deliveries_due(const Object& source, const ObjectState& state, std::int64_t position) {
  if (source.is_keyed())
    return std::ranges::count_if(state.activations, [&](const auto& a) { return a->number > position; });
  return std::ranges::count_if(
      state.requests, [&](const auto& r) { return r->number > position && r->status == Request::Status::green; });
}

StoreFigures figures_of(const Object& store, const std::function<StatePtr(const Object&)>& state_of) {
  using enum Backlog::Kind;
  const StatePtr kept = state_of(store);
  const ObjectState& state = *kept;
  StoreFigures figures{.rows = rows_held(state, store.is_log()), .requests = state.requests.size()};
  if (!state.requests.empty()) figures.changed = state.requests.back()->started;
  std::vector<Backlog>& backlogs = figures.backlogs;
  const auto add_requests = [&](Backlog::Kind kind, const auto& waits) {
    backlogs.emplace_back(kind, std::ranges::count_if(state.requests, [&](const auto& r) { return waits(*r); }));
  };

  std::map<std::string, std::size_t> stacks;
  for (const Dtp* dtp : store.incoming) {
    stacks[dtp->name] = 0;
    if (dtp->full) continue;
    backlogs.emplace_back(to_fetch, deliveries_due(*dtp->source, *state_of(*dtp->source), position_of(*dtp, state)),
                          dtp->name);
  }
  if (store.is_keyed())
    add_requests(to_activate, [](const Request& r) { return r.status == Request::Status::green && r.activation == 0; });
  add_requests(held, [](const Request& r) { return r.status == Request::Status::held; });
  if (store.kind == ObjectKind::extractor) {
    backlogs.emplace_back(to_collect, log_of(records_in(batches(state, pending_batch))).row_count());
    for (const auto& [name, own] : state.subscriptions)
      backlogs.emplace_back(to_load, log_of(records_in(batches(state, delta_batch, own.position))).row_count(), name);
  }
  if (store.kind == ObjectKind::open_hub)
    add_requests(not_arrived, [](const Request& r) { return !r.receipt.empty() && !r.has_arrived; });
  for (const auto& [name, dtp] : state.dtps) stacks[name] = SegmentRun(records_of(dtp.errors)).row_count();
  for (const auto& [name, records] : stacks) backlogs.emplace_back(to_repair, records, name);
  return figures;
}

}  // namespace bwchain
