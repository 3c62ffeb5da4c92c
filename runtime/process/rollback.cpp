#include <fmt/ranges.h>

#include <ranges>

#include "runtime/process/erp/verbs.h"
#include "runtime/process/load/sources.h"
#include "runtime/process/outbox.h"
#include "runtime/process/verbs.h"
#include "runtime/store/deliveries.h"

namespace bwchain {
namespace {

class Rollback {
 public:
  Rollback(Step& step, bool cascades) : step_(step), cascades_(cascades) {}

  /// Undoes request `first` of the object, those activated with it, and all later ones.
  void undo(const Object& object, std::int64_t first) {
    ObjectState state = *step_.transaction->get(object);
    const std::int64_t first_delivery = object.is_log() ? first : undo_activations(object, state, first);
    const auto undone = std::ranges::lower_bound(state.requests, first, {}, &Request::number);
    std::map<std::string, std::int64_t> positions_before;
    for (const auto& [name, dtp] : state.dtps) positions_before[name] = dtp.position;
    for (const auto& request : std::ranges::subrange(undone, state.requests.end()) | std::views::reverse) {
      if (request->is_purged) refuse_purged(object, request->number);
      if (object.kind == ObjectKind::open_hub && takes_deltas(object)) refuse_sent(object, *request);
      ++requests;
      rows += request->rows;
      if (!request->dtp.empty() && request->status != Request::Status::red)
        state.dtps[request->dtp] = request->dtp_before;
    }
    if (object.extractor) roll_back_subscription(step_, object, {undone, state.requests.end()});
    state.requests.erase(undone, state.requests.end());
    if (object.kind == ObjectKind::open_hub) start_new_receipts(state);
    std::erase_if(state.dtps,
                  [&](const auto& dtp) { return !std::ranges::contains(state.requests, dtp.first, &Request::dtp); });
    for (const Dtp* dtp : object.incoming) {
      if (position_of(*dtp, state) < positions_before[dtp->name]) due_again_.push_back(dtp);
    }
    step_.transaction->put(object, std::move(state));
    if (!std::ranges::contains(objects, object.name)) objects.push_back(object.name);
    for (const Dtp* dtp : object.outgoing) undo_in_target(*dtp, first_delivery);
    for (const Transaction::ForeignDtp& dtp : step_.transaction->foreign_dtps(object)) {
      if (dtp.position < first_delivery) continue;
      throw ProcessError("{} has fetched this data by {}, which this script does not have; roll it back there first",
                         dtp.target, dtp.name);
    }
  }

  /// Judged at the end, since a cascade may have undone the very requests that would be due.
  void check_that_data_is_still_there() {
    for (const Dtp* dtp : due_again_) {
      const Object& source = *dtp->source;
      const std::int64_t position = position_of(*dtp, *step_.transaction->get(*dtp->target));
      const std::int64_t purged = purged_through(*step_.transaction->get(source));
      if (position >= purged || (position == 0 && source.is_keyed())) continue;
      throw ProcessError("request {} of {} would be due again for {}, but has been {}", purged, source.name, dtp->name,
                         source.kind == ObjectKind::cube ? "compressed" : "purged");
    }
  }

  std::size_t requests = 0;
  std::size_t rows = 0;
  std::vector<std::string> objects;

 private:
  [[noreturn]] static void refuse_purged(const Object& object, std::int64_t request) {
    throw ProcessError("request {} of {} has been {}, and can no longer be undone", request, object.name,
                       object.kind == ObjectKind::cube ? "compressed" : "purged");
  }

  void refuse_sent(const Object& hub, const Request& request) {
    if ((request.receipt.empty() && !request.has_arrived) || step_.flag("force")) return;
    throw ProcessError(
        "the open hub {} has sent request {}, so its receiver would get that data twice. Take it out there, and then "
        "use `force: true`",
        hub.name, request.number);
  }

  /// What is sent again after a forced rollback must not be taken for what has been sent.
  static void start_new_receipts(ObjectState& hub) {
    const auto last = std::ranges::find_last_if(hub.requests, &Request::has_arrived);
    if (!last.empty()) ObjectState::edit(last.front()).receipt += "'";
  }

  /// Moves `first` back to the oldest request that goes with them. Returns the number of the oldest activation undone.
  static std::int64_t undo_activations(const Object& store, ObjectState& state, std::int64_t& first) {
    std::int64_t oldest = std::numeric_limits<std::int64_t>::max();
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const auto& request : state.requests) {
        if (request->activation == 0 || (request->number >= first) == (request->activation >= oldest)) continue;
        first = std::min(first, request->number);
        oldest = std::min(oldest, request->activation);
        has_grown = true;
      }
    }
    const auto undone = std::ranges::lower_bound(state.activations, oldest, {}, &Activation::number);
    if (undone == state.activations.end()) return oldest;
    if ((*undone)->is_purged) refuse_purged(store, oldest);
    state.active = (*undone)->before;
    state.activations.erase(undone, state.activations.end());
    return oldest;
  }

  void undo_in_target(const Dtp& dtp, std::int64_t first_delivery) {
    const StatePtr target = step_.transaction->get(*dtp.target);
    const auto holds_it = std::ranges::find_if(target->requests, [&](const auto& request) {
      return request->dtp == dtp.name && request->status != Request::Status::red &&
             request->source_position >= first_delivery;
    });
    if (holds_it == target->requests.end()) return;
    if (!cascades_) {
      throw ProcessError("{} has passed its data on to {} in request {}; roll that back first, or add `cascade: true`",
                         dtp.name, dtp.target->name, (*holds_it)->number);
    }
    undo(*dtp.target, (*holds_it)->number);
  }

  Step& step_;
  bool cascades_;
  std::vector<const Dtp*> due_again_;
};

}  // namespace

std::int64_t fetched_by_any(Step& step, const Object& source) {
  std::int64_t fetched = 0;
  for (const Dtp* dtp : source.outgoing)
    fetched = std::max(fetched, position_of(*dtp, *step.transaction->get(*dtp->target)));
  for (const Transaction::ForeignDtp& dtp : step.transaction->foreign_dtps(source))
    fetched = std::max(fetched, dtp.position);
  return fetched;
}

std::vector<const Object*> with_delta_targets(const Object& object) {
  std::vector<const Object*> objects{&object};
  for (std::size_t i = 0; i < objects.size(); ++i) {
    for (const Dtp* dtp : objects[i]->outgoing) {
      if (!dtp->full && !std::ranges::contains(objects, dtp->target)) objects.push_back(dtp->target);
    }
  }
  return objects;
}

void rollback(Run& run, const Process& statement) {
  const Object& object = *statement.object;
  named("rollback", object.name, [&] {
    std::vector<const Object*> written = with_delta_targets(object);
    if (object.extractor) written.push_back(object.extractor);
    Step step(run, statement.options, std::move(written));
    const StatePtr state = step.transaction->get(object);
    const std::optional<std::int64_t> asked = step.number("request");
    const auto newest_first = state->requests | std::views::reverse;
    const auto first =
        std::ranges::find_if(newest_first, [&](const auto& request) { return !asked || request->number == *asked; });
    if (first == newest_first.end()) {
      if (asked)
        throw ProcessError("it has no request {}; `select * from {}.requests` lists them", *asked, object.name);
      return step.log("rollback", object.name, 0, "nothing to do");
    }
    Rollback rollback(step, step.flag("cascade"));
    rollback.undo(object, (*first)->number);
    rollback.check_that_data_is_still_there();
    step.commit("rollback", object.name, rollback.rows,
                fmt::format("{} with {} undone in {}", counted(rollback.requests, "request"),
                            counted(rollback.rows, "row"), fmt::join(rollback.objects, ", ")));
  });
  tell_source_warehouse(run, object);
}

}  // namespace bwchain
