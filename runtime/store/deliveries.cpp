#include "runtime/store/deliveries.h"

#include <ranges>

#include "runtime/store/change_log.h"
#include "runtime/store/record_log.h"

namespace bwchain {
namespace {

[[noreturn]] void refuse_purged(const Object& source, std::int64_t number) {
  throw ProcessError("request {} of {} is needed, but has been {}", number, source.name,
                     source.kind == ObjectKind::cube ? "compressed" : "purged");
}

Delivery of_request(const Object& source, const Request& request) {
  if (request.is_purged) refuse_purged(source, request.number);
  const auto records = std::make_shared<RecordLog>();
  records->add(request);
  Delivery delivery{.number = request.number, .rows = records, .is_negated = true, .is_complete = request.is_complete};
  if (request.sends_again) delivery.repair = request.number;
  if (request.parts.empty()) return delivery;
  const Part& part = request.parts.front();
  if (source.kind == ObjectKind::datasource) {
    delivery.selection = part.selection;
  } else if (std::ranges::any_of(source.incoming, &Dtp::has_complete_loads)) {
    const Selection& earlier = part.selection;
    delivery.origin = part.contributor;
    if (!earlier.is_everything())
      delivery.selection.upstream = fmt::format("[{}] [{}] {}", earlier.load, earlier.filter, earlier.upstream);
  }
  return delivery;
}

Delivery of_activation(const Object& source, const ObjectState& state, const Activation& activation) {
  if (activation.is_purged) refuse_purged(source, activation.number);
  if (source.has_change_log())
    return {.number = activation.number, .rows = std::make_shared<ChangeLog>(activation, nullptr)};
  const auto differences = std::make_shared<RecordLog>();
  differences->set_mode(RecordMode::additive);
  for (const auto& request : state.requests) {
    if (request->activation == activation.number) differences->add(*request);
  }
  return {.number = activation.number, .rows = differences};
}

std::vector<const Request*> deliverable(const ObjectState& state, std::int64_t position) {
  std::vector<const Request*> requests;
  for (const auto& request : state.requests) {
    if (request->status == Request::Status::held) break;
    if (request->status == Request::Status::green && request->number > position) requests.push_back(request.get());
  }
  return requests;
}

/// Whether a later one of `requests` is a complete load that stands in for it.
bool is_replaced(const Request& request, std::span<const Request* const> requests) {
  return std::ranges::any_of(requests, [&](const Request* later) {
    return later->number > request.number && later->is_complete && !request.parts.empty() &&
           later->parts[0].replaces(request.parts[0]);
  });
}

/// A source that was rolled back while the script did not have this target no longer has what the target has fetched.
void check_position(const Object& source, const ObjectState& state, std::int64_t position) {
  const bool is_known = source.is_log()
                            ? std::ranges::binary_search(state.requests, position, {}, &Request::number)
                            : std::ranges::binary_search(state.activations, position, {}, &Activation::number);
  if (position == 0 || is_known) return;
  throw ProcessError(
      "it has fetched request {} of {}, which has been rolled back since; roll its own requests back to before that",
      position, source.name);
}

}  // namespace

std::vector<Delivery> deliveries_after(const Object& source, const ObjectState& state, std::int64_t position) {
  check_position(source, state, position);
  std::vector<Delivery> deliveries;
  if (source.is_log()) {
    const std::vector<const Request*> requests = deliverable(state, position);
    for (const Request* request : requests) {
      const bool is_outdated = request->is_purged && position == 0 && is_replaced(*request, requests);
      if (!is_outdated) deliveries.push_back(of_request(source, *request));
    }
  } else if (position > 0) {
    for (const auto& activation : state.activations) {
      if (activation->number > position) deliveries.push_back(of_activation(source, state, *activation));
    }
  } else if (!state.activations.empty()) {
    deliveries.push_back(
        {.number = state.activations.back()->number, .rows = std::make_shared<KeyedReader>(state.active)});
  }
  return deliveries;
}

std::optional<Delivery> full_delivery(const Object& source, const ObjectState& state) {
  if (source.is_keyed()) return Delivery{.rows = std::make_shared<KeyedReader>(state.active), .is_complete = true};
  const std::vector<const Request*> requests = deliverable(state, 0);
  if (requests.empty()) return std::nullopt;
  if (source.kind == ObjectKind::datasource && source.delta == DeltaKind::full)
    return of_request(source, *requests.back());

  const auto all = std::make_shared<RecordLog>();
  std::int64_t repair = 0;
  for (const Request* request : requests) {
    if (is_replaced(*request, requests)) continue;
    if (request->sends_again) repair = request->number;
    if (request->is_purged) refuse_purged(source, request->number);
    request->hides ? all->hide(*request) : all->add(*request);
  }
  return Delivery{.rows = all, .is_negated = true, .is_complete = true, .repair = repair};
}

std::vector<Delivery> joined(std::vector<Delivery> deliveries) {
  std::vector<Delivery> result;
  const auto go_together = [](const Delivery& a, const Delivery& b) {
    return !a.is_complete && !b.is_complete && a.origin == b.origin && a.selection == b.selection &&
           a.repair == b.repair;
  };
  for (const auto run : deliveries | std::views::chunk_by(go_together)) {
    const auto all = std::make_shared<Concatenation>();
    for (const Delivery& delivery : run) all->add(delivery.rows);
    result.emplace_back(run.back()).rows = all;
  }
  return result;
}

std::int64_t purged_through(const ObjectState& state) {
  std::int64_t number = 0;
  for (const auto& request : state.requests)
    number = request->is_purged && request->activation == 0 ? request->number : number;
  for (const auto& activation : state.activations) number = activation->is_purged ? activation->number : number;
  return number;
}

std::int64_t position_of(const Dtp& dtp, const ObjectState& target) {
  const auto own = target.dtps.find(dtp.name);
  return own == target.dtps.end() ? 0 : own->second.position;
}

}  // namespace bwchain
