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

}  // namespace

void Dispatch::stage(Step& step, ObjectState& state) {
  if (hub_.kind != ObjectKind::open_hub) return;
  std::vector<std::size_t> due;
  for (std::size_t place = 0; place < state.requests.size(); ++place) {
    const Request& request = *state.requests[place];
    if (request.status == Request::Status::held) break;
    if (request.status == Request::Status::green && !request.has_arrived) due.push_back(place);
  }
  if (!due.empty() && !step.run.is_test)
    outbox_ = open_outbox(step, hub_, std::ranges::none_of(state.requests, &Request::has_arrived));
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
  if (!due.empty()) step.transaction->put(hub_, state);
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
