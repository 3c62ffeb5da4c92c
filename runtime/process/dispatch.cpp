#include "runtime/process/dispatch.h"

#include <ranges>

#include "runtime/store/record_log.h"

namespace bwchain {
namespace {

/// A delta is its own records; a complete load is all that stands with it.
RecordLog rows_to_send(const Object& hub, const ObjectState& state, std::size_t place) {
  RecordLog rows;
  for (std::size_t each = takes_deltas(hub) ? place : 0; each <= place; ++each) rows.add(*state.requests[each]);
  return rows;
}

void drop_replaced(ObjectState& state, std::size_t place) {
  const std::shared_ptr<const Request> load = state.requests[place];
  if (!load->is_complete) return;
  for (auto& earlier : state.requests | std::views::take(place)) {
    if (!earlier->is_purged && !earlier->parts.empty() && load->parts.front().replaces(earlier->parts.front()))
      ObjectState::edit(earlier).purge();
  }
}

/// A hub that has changed from complete loads to deltas starts anew.
const Request* last_delta(const ObjectState& state) {
  const Request* last = nullptr;
  for (const auto& request : state.requests | std::views::reverse) {
    if (!request->has_arrived) continue;
    if (!last) last = request.get();
    if (request->mode != "errors") return request->is_complete ? nullptr : last;
  }
  return nullptr;
}

void warn_of_purged_loads(Step& step, const Object& hub, const ObjectState& state) {
  for (const Dtp* dtp : hub.incoming) {
    const auto newest = std::ranges::find_last_if(state.requests, [&](const auto& request) {
      return request->dtp == dtp->name && request->status == Request::Status::green;
    });
    if (newest.empty() || !newest.front()->is_purged || newest.front()->rows == 0) continue;
    step.run.reporter.warning(fmt::format(
        "{} no longer holds the rows of {}, and is sent without them until that runs again", hub.name, dtp->name));
  }
}

}  // namespace

void Dispatch::stage(Step& step, ObjectState& state) {
  if (hub_.kind != ObjectKind::open_hub) return;
  std::vector<std::size_t> due;
  for (std::size_t place = 0; place < state.requests.size(); ++place) {
    const Request& request = *state.requests[place];
    if (request.status == Request::Status::held) break;
    if (request.status == Request::Status::green && !request.has_arrived) due.push_back(place);
  }
  if (due.empty()) return;
  if (!step.run.is_test) outbox_ = open_outbox(step, hub_, takes_deltas(hub_) ? last_delta(state) : nullptr);
  for (const std::size_t place : due) {
    drop_replaced(state, place);
    Request& request = ObjectState::edit(state.requests[place]);
    if (outbox_ && !request.receipt.empty()) {
      outbox_->stage_again(request, rows_to_send(hub_, state, place));
    } else if (outbox_ && (outbox_->keeps_each_request() || place == due.back())) {
      outbox_->stage(request, rows_to_send(hub_, state, place));
      step.run.reporter.detail(fmt::format("request {} goes to {}", request.number, request.destination));
    } else {
      request.has_arrived = true;
      continue;
    }
    receipts_.push_back(request.receipt);
  }
  step.has_more_to_do = outbox_ != nullptr;
  if (!takes_deltas(hub_)) warn_of_purged_loads(step, hub_, state);
  step.transaction->put(hub_, state);
}

void Dispatch::publish() {
  try {
    if (outbox_) std::exchange(outbox_, nullptr)->publish();
  } catch (const ProcessError& error) {
    throw ProcessError("{}. The request is kept, and the next run sends it unless it has arrived", error.what());
  }
}

void Dispatch::confirm(Run& run) const {
  if (receipts_.empty()) return;
  const Arguments none;
  const Step step(run, none, {&hub_});
  ObjectState state = *step.transaction->get(hub_);
  for (auto& request : state.requests) {
    if (std::ranges::contains(receipts_, request->receipt)) ObjectState::edit(request).has_arrived = true;
  }
  step.transaction->put(hub_, std::move(state));
  step.transaction->commit();
}

}  // namespace bwchain
