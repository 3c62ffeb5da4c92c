#include "runtime/process/dispatch.h"
#include "runtime/process/selection.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

/// The store's fields under the names of the source fields that they copy, so that a selection can be read on them.
Schema in_terms_of_source(const Dtp& dtp) {
  std::vector<Field> fields = dtp.target->schema.fields();
  for (Field& field : fields) field.hidden = true;
  for (const auto& [target, source] : dtp.copies) {
    fields[target].name = dtp.source->package[source].name;
    fields[target].hidden = false;
  }
  return Schema(std::move(fields));
}

std::string summary_of(const ActivationCounts& counts) {
  if (counts.requests == 0) return "nothing to do";
  std::string text = fmt::format("{} read, {} new, {} changed, {} removed", grouped(counts.records),
                                 grouped(counts.added), grouped(counts.changed), grouped(counts.removed));
  if (counts.repeated > 0) text += fmt::format(", {} shared a key with an earlier one", grouped(counts.repeated));
  return text;
}

}  // namespace

Activator activator(Step& step, const Object& store, ObjectState& state, Transaction& writes) {
  const auto select = [&step, &store](const Request& load, const ReadableTable& rows,
                                      const std::function<void(const char*)>& visit) {
    const auto visit_row = [&](const Row& row) { visit(row.record); };
    const std::string condition = condition_of(load.parts.back().selection);
    // Totals come with the records of every selection, so what they lack has gone from all.
    if (condition.empty() || load.replaces_totals || rows.piece_count() == 0) return rows.for_each(visit_row);
    const auto dtp = std::ranges::find(store.incoming, load.dtp, &Dtp::name);
    if (dtp == store.incoming.end())
      throw ProcessError("request {} came by the DTP {}, which the script no longer has; roll it back", load.number,
                         load.dtp);
    rows_kept(step, recorded_condition(step, condition, in_terms_of_source(**dtp), store.name), rows)
        ->for_each(visit_row);
  };
  return {store, state, writes, step.workers(), step.run.clock.now(), select};
}

void activate(Run& run, const Object& store, const Arguments& options) {
  named("activate", store.name, [&] {
    // The change run of a characteristic also activates its hierarchies.
    std::vector<const Object*> stores{&store};
    if (store.hierarchy) stores.push_back(store.hierarchy);
    Step step(run, options, stores);
    ActivationCounts counts;
    for (const Object* each : stores) {
      ObjectState state = *step.transaction->get(*each);
      Activator activation = activator(step, *each, state, *step.transaction);
      activation.may_empty_snapshot = step.flag("force");
      if (!activation.activate_waiting()) continue;
      counts += activation.counts;
      step.transaction->put(*each, std::move(state));
    }
    const StatePtr state = step.transaction->get(store);
    step.commit("activate", store.name, counts.records, summary_of(counts));
    for (const auto& request : state->requests) {
      if (request->status != Request::Status::held) continue;
      return run.reporter.warning(
          fmt::format("request {} of {} is held, and all later ones wait; `release {}` lets them through",
                      request->number, store.name, store.name));
    }
  });
}

void release(Run& run, const Process& statement) {
  const Object& target = *statement.object;
  Dispatch dispatch(target);
  named("release", target.name, [&] {
    Step step(run, statement.options, {&target});
    ObjectState state = *step.transaction->get(target);
    std::size_t released = 0;
    for (auto& request : state.requests) {
      if (request->status != Request::Status::held) continue;
      ObjectState::edit(request).status = Request::Status::green;
      ++released;
    }
    if (target.is_keyed() && !target.waits_for_activation())
      activator(step, target, state, *step.transaction).activate_waiting();
    if (released > 0) step.transaction->put(target, state);
    dispatch.stage(step, state);
    step.commit("release", target.name, released,
                released > 0 ? counted(released, "request") + " turned green" : "nothing to do");
    dispatch.publish();
  });
  dispatch.confirm(run);
}

}  // namespace bwchain
