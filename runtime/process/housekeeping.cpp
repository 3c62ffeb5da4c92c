#include <limits>
#include <ranges>

#include "runtime/process/load/push.h"
#include "runtime/process/outbox.h"
#include "runtime/process/verbs.h"
#include "runtime/store/cube.h"
#include "runtime/store/deliveries.h"

namespace bwchain {
namespace {

/// How far every delta DTP has fetched. One that has never run will start from a keyed store's present rows.
std::int64_t fetched_by_all(Step& step, const Object& source) {
  std::int64_t fetched = std::numeric_limits<std::int64_t>::max();
  for (const Dtp* dtp : source.outgoing) {
    const std::int64_t position = position_of(*dtp, *step.transaction->get(*dtp->target));
    if (!dtp->full && (position > 0 || source.is_log())) fetched = std::min(fetched, position);
  }
  for (const Transaction::ForeignDtp& dtp : step.transaction->foreign_dtps(source)) {
    if (dtp.position >= fetched) continue;
    fetched = dtp.position;
    step.run.reporter.note(fmt::format("{} keeps what came after request {} for {}, which this script does not have",
                                       source.name, fetched, dtp.name));
  }
  return fetched;
}

/// Keeps a store that is loaded every second from growing for ever. A purged request only stands in the way of
/// rollbacks and first deltas, and a later one of the same kind does that as well.
void forget_oldest_purged(const Object& store, ObjectState& state) {
  constexpr std::ptrdiff_t kept = 1000;
  // Other DataSources and open hubs go by their old requests.
  constexpr std::array kinds{ObjectKind::datastore, ObjectKind::write_optimized, ObjectKind::cube};
  if (!takes_pushes(store) && !std::ranges::contains(kinds, store.kind)) return;
  std::map<std::tuple<std::string, std::string, std::string, Selection, bool>, std::ptrdiff_t> later;
  std::ranges::reverse(state.requests);
  std::erase_if(state.requests, [&](const auto& request) {
    if (!request->is_purged || !request->files.empty()) return false;
    const Part part = request->parts.empty() ? Part() : request->parts.back();
    return ++later[{request->dtp, request->mode, part.contributor, part.selection, request->is_complete}] > kept;
  });
  std::ranges::reverse(state.requests);
  const auto purged = std::ranges::count_if(state.activations, &Activation::is_purged);
  state.activations.erase(state.activations.begin(),
                          state.activations.begin() + std::max<std::ptrdiff_t>(purged - kept, 0));
}

}  // namespace

void compress(Run& run, const Process& statement) {
  const Object& cube = *statement.object;
  named("compress", cube.name, [&] {
    Step step(run, statement.options, with_delta_targets(cube));
    ObjectState state = *step.transaction->get(cube);
    const std::size_t count =
        Cube(cube, state, *step.transaction, step.workers()).compress_through(fetched_by_all(step, cube));
    forget_oldest_purged(cube, state);
    if (count > 0) step.transaction->put(cube, std::move(state));
    step.commit("compress", cube.name, count, count > 0 ? counted(count, "request") + " folded" : "nothing to do");
  });
}

void purge(Run& run, const Process& statement) {
  const Object& store = *statement.object;
  named("purge", statement.table->name, [&] {
    Step step(run, statement.options, with_delta_targets(store));
    const Timestamp limit{std::to_underlying(run.clock.now()) - microseconds_in("older_than", step.text("older_than"))};
    // An open hub drops a complete load once it is replaced, and needs the others.
    const bool needs_all = store.kind == ObjectKind::open_hub && !takes_deltas(store);
    const std::int64_t fetched = needs_all ? 0 : fetched_by_all(step, store);
    ObjectState state = *step.transaction->get(store);

    // Only the oldest go, so that what is left has no gaps.
    std::int64_t through = 0;
    for (auto& activation : state.activations) {
      if (activation->number > fetched || activation->time > limit) break;
      through = activation->number;
      if (!activation->is_purged) ObjectState::edit(activation).purge();
    }
    std::size_t requests = 0;
    std::size_t rows = 0;
    for (auto& request : state.requests) {
      if (store.is_log() &&
          (request->status == Request::Status::held || request->number > fetched || request->started > limit))
        break;
      const bool is_due = store.is_log() || (request->activation != 0 && request->activation <= through);
      if (!is_due || request->is_purged || request->status == Request::Status::red) continue;
      if ((!request->receipt.empty() && !request->has_arrived) || request->mode == "waiting") break;
      ObjectState::edit(request).purge();
      ++requests;
      rows += request->rows;
    }
    // The next delta, also after a rollback, needs the window of no purged request but the newest.
    auto windows = state.requests | std::views::reverse |
                   std::views::filter([](const auto& request) { return request->is_purged && request->window; }) |
                   std::views::drop(1);
    for (auto& request : windows) ObjectState::edit(request).window = nullptr;
    forget_oldest_purged(store, state);
    if (requests > 0) step.transaction->put(store, std::move(state));
    step.commit("purge", statement.table->name, rows,
                requests > 0 ? counted(requests, "request") + " removed" : "nothing to do");
  });
}

}  // namespace bwchain
