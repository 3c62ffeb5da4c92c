#include "runtime/store/deliveries.h"

#include <ranges>

#include "runtime/store/change_log.h"
#include "runtime/store/record_log.h"

namespace bwchain {
namespace {

[[noreturn]] void refuse_purged(const Object& source, std::int64_t number) {
  throw ProcessError("request {} of {} is needed, but has been {}; load that data again", number, source.name,
                     source.kind == ObjectKind::cube ? "compressed" : "purged");
}

Delivery of_request(const Object& source, const Request& request) {
  if (request.is_purged) refuse_purged(source, request.number);
  const auto records = std::make_shared<RecordLog>();
  records->add(request);
  Delivery delivery{.number = request.number, .rows = records, .is_negated = true, .is_complete = request.is_complete};
  if (request.parts.empty()) return delivery;
  const Part& part = request.parts.front();
  if (source.kind == ObjectKind::datasource) {
    delivery.selection = part.selection.load;
  } else if (std::ranges::any_of(source.incoming, &Dtp::has_complete_loads)) {
    delivery.origin = fmt::format("{} [{}] [{}]", part.contributor, part.selection.load, part.selection.filter);
    delivery.is_partial = !part.selection.is_everything() || source.incoming.size() > 1;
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

bool have_one_origin(const Request& a, const Request& b) {
  return !a.parts.empty() && !b.parts.empty() && a.parts[0].contributor == b.parts[0].contributor &&
         a.parts[0].selection == b.parts[0].selection;
}

}  // namespace

std::vector<Delivery> deliveries_after(const Object& source, const ObjectState& state, std::int64_t position) {
  std::vector<Delivery> deliveries;
  if (source.is_log()) {
    const std::vector<const Request*> requests = deliverable(state, position);
    for (const Request* request : requests) {
      const bool is_outdated =
          request->is_purged && request->is_complete && !requests.back()->is_purged && position == 0;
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

  const auto all = std::make_shared<Concatenation>();
  for (auto request = requests.begin(); request != requests.end(); ++request) {
    const bool is_replaced = std::any_of(request + 1, requests.end(), [&](const Request* later) {
      return later->is_complete &&
             (have_one_origin(**request, *later) || ((*request)->is_purged && (*request)->dtp == later->dtp));
    });
    if (!is_replaced) all->add(of_request(source, **request).rows);
  }
  return Delivery{.rows = all, .is_negated = true, .is_complete = true};
}

std::vector<Delivery> joined(std::vector<Delivery> deliveries) {
  std::vector<Delivery> result;
  const auto go_together = [](const Delivery& a, const Delivery& b) {
    return !a.is_complete && !b.is_complete && a.origin == b.origin;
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
