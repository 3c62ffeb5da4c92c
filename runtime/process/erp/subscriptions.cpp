#include "compiler/program/values.h"
#include "runtime/erp/queues.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/load/load_modes.h"

namespace bwchain {
namespace {

/// Runs a process that changes only the state of an extractor. `change` gives its count and summary.
using Change = std::function<std::pair<std::size_t, std::string>(Step& step, ObjectState& extractor)>;

void change_extractor(Run& run, const Process& statement, std::string_view verb, const std::string& name,
                      const Object& extractor, const Change& change) {
  named(verb, name, [&] {
    Step step(run, statement.options, {&extractor});
    ObjectState state = *step.transaction->get(extractor);
    collect_leftovers(extractor, state, *step.transaction, run.clock.now());
    auto [count, summary] = change(step, state);
    step.transaction->put(extractor, std::move(state));
    step.commit(verb, name, count, std::move(summary));
  });
}

Subscription& subscription_of(const Object& datasource, ObjectState& extractor) {
  const auto own = extractor.subscriptions.find(datasource.name);
  if (own != extractor.subscriptions.end()) return own->second;
  throw ProcessError("it is no subscriber of {}; `load {}, mode: init` makes it one", datasource.extractor->name,
                     datasource.name);
}

std::size_t records_after(const ObjectState& extractor, std::int64_t position) {
  return log_of(records_in(batches(extractor, delta_batch, position))).row_count();
}

}  // namespace

void enable_delta(Run& run, const Process& statement) {
  const Object& datasource = *statement.object;
  make_known_to_tables(run, *datasource.extractor);
  change_extractor(
      run, statement, "enable_delta", datasource.name, *datasource.extractor, [&](Step& step, ObjectState& state) {
        if (state.subscriptions.contains(datasource.name)) return std::pair(0, "nothing to do");
        const StatePtr own = step.transaction->get(datasource);
        const auto held = std::ranges::find(own->requests, Request::Status::held, &Request::status);
        if (held != own->requests.end() && !(*held)->destination.empty())
          throw ProcessError("its init has run, and its queue has been deleted since; `rollback {}`, and start again",
                             datasource.name);
        if (is_initialised(*own) && held == own->requests.end())
          throw ProcessError("its deltas would go on with a gap; `load {}, mode: init, hold: true` first",
                             datasource.name);
        subscribe(state, datasource.name);
        return std::pair(0, "postings are captured for it from now on");
      });
}

void delete_queue(Run& run, const Process& statement) {
  const Object& datasource = *statement.table->subscriber;
  change_extractor(
      run, statement, "delete", statement.table->name, *datasource.extractor, [&](Step&, ObjectState& state) {
        const std::size_t unsent = records_after(state, subscription_of(datasource, state).position);
        state.subscriptions.erase(datasource.name);
        drop_sent_batches(*datasource.extractor, state);
        return std::pair(unsent, fmt::format("{} deleted; it needs a new init", counted(unsent, "unsent record")));
      });
}

void reset_pointers(Run& run, const Process& statement) {
  const Object& datasource = *statement.object;
  change_extractor(
      run, statement, "reset_pointers", datasource.name, *datasource.extractor, [&](Step& step, ObjectState& state) {
        Subscription& own = subscription_of(datasource, state);
        if (step.value("since").number == 0)
          throw ProcessError("`since` needs a date; an initial one would reset all pointers");
        Arena unused;
        const auto since =
            static_cast<Timestamp>(convert(step.value("since"), date_type, timestamp_type, unused)->number);
        const std::size_t open = records_after(state, own.position);
        for (const auto& batch : state.requests) {
          if (batch->started < since) continue;
          if (batch->is_purged) {
            throw ProcessError(
                "its pointers up to {} have been purged; reset from a later day, or `load {}, mode: repair`",
                printed(Datum::of_number(std::to_underlying(batch->started)), timestamp_type), datasource.name);
          }
          own.position = std::min(own.position, batch->number - 1);
        }
        own.kept_after = std::min(own.kept_after, own.position);
        const std::size_t opened = records_after(state, own.position) - open;
        return std::pair(opened, counted(opened, "pointer") + " opened again");
      });
}

void purge_pointers(Run& run, const Process& statement) {
  change_extractor(
      run, statement, "purge", statement.table->name, *statement.object, [&](Step& step, ObjectState& state) {
        const Timestamp limit{std::to_underlying(run.clock.now()) -
                              microseconds_in("older_than", step.text("older_than"))};
        std::int64_t processed = state.last_batch;
        for (const auto& [name, subscription] : state.subscriptions)
          processed = std::min(processed, subscription.position);
        const std::size_t before = records_after(state, 0);
        const auto kept = std::ranges::find_if(
            state.requests, [&](const auto& b) { return b->number > processed || b->started > limit; });
        if (kept != state.requests.begin()) {
          // The newest stays, empty, to tell a reset how far back it can go.
          Request& newest = ObjectState::edit(*state.requests.erase(state.requests.begin(), std::prev(kept)));
          newest.purge();
          for (auto& [name, subscription] : state.subscriptions)
            subscription.kept_after = std::max(subscription.kept_after, newest.number);
        }
        const std::size_t removed = before - records_after(state, 0);
        return std::pair(removed, counted(removed, "pointer") + " removed");
      });
}

void roll_back_subscription(Step& step, const Object& datasource,
                            std::span<const std::shared_ptr<const Request>> undone) {
  const Object& extractor = *datasource.extractor;
  ObjectState state = *step.transaction->get(extractor);
  const auto own = state.subscriptions.find(datasource.name);
  if (own == state.subscriptions.end()) return;
  const auto first = [&](std::string_view mode) {
    return std::ranges::find_if(
        undone, [&](const auto& r) { return r->status != Request::Status::red && r->mode.starts_with(mode); });
  };
  if (first("init") != undone.end()) {
    state.subscriptions.erase(own);
    drop_sent_batches(extractor, state);
  } else if (const auto delta = first("delta"); delta != undone.end() && !extractor.delta_field) {
    Subscription& subscription = own->second;
    if ((*delta)->dtp_before.position < subscription.kept_after && !step.flag("force")) {
      throw ProcessError(
          "{} no longer has the delta of request {}, so it would be lost. Roll back only the last delta, or all "
          "requests and initialise again",
          extractor.name, (*delta)->number);
    }
    subscription.position =
        std::min(subscription.position, std::max((*delta)->dtp_before.position, subscription.kept_after));
  }
  step.transaction->put(extractor, std::move(state));
}

}  // namespace bwchain
