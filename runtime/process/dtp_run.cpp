#include "runtime/process/dtp_run.h"

#include <limits>
#include <set>

#include "runtime/process/selection.h"
#include "runtime/store/cube.h"
#include "runtime/store/error_stack.h"
#include "runtime/store/record_fold.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

bool keeps_totals(const Dtp& dtp) { return dtp.accumulates && dtp.has_complete_loads && dtp.target->writers; }

}  // namespace

void describe_writes(Request& request, ObjectState& state, const Object& target, std::string_view writer,
                     const std::vector<bool>& writes) {
  if (!target.writers) return;
  request.writer = writer_bit(state, writer);
  for (const Field& field : target.schema.fields()) {
    if (writes[target.schema.index_of(field)] && !field.hidden) request.written_fields.push_back(field.name);
  }
}

DtpRun::DtpRun(Step& step, const Dtp& dtp, ObjectState& state, Transaction& writes)
    : errors(dtp.errors),
      most_faults(dtp.errors == Dtp::Errors::abort ? 0 : dtp.max_errors),
      keeps_steps(dtp.keep_steps),
      step_(step),
      dtp_(dtp),
      state_(state),
      writes_(writes),
      own_(state.dtps[dtp.name]) {
  if (dtp.selection && dtp.has_complete_loads) {
    const std::shared_ptr<LocalTable> spelt = step.evaluator.query(*dtp.selection);
    filter_now_ = read_field((*dtp.selection->result_schema())[0], spelt->all().front()).text();
  }
}

std::vector<Delivery> DtpRun::due() {
  const Object& source = *dtp_.source;
  if (!source.is_stored()) return {{.rows = step_.evaluator.read(source.content()), .is_complete = true}};
  const StatePtr state = step_.transaction->get(source);
  if (dtp_.full) {
    const std::optional<Delivery> all = full_delivery(source, *state);
    return all ? std::vector{*all} : std::vector<Delivery>();
  }
  if (own_.position > 0 && own_.filter != dtp_.filter_text) {
    throw ProcessError(
        "its filter was `{}` when it last ran, and is now `{}`; records that only one of them takes would be missing "
        "or "
        "left over. Change it back, or roll back its requests in {} first",
        own_.filter.empty() ? "true" : own_.filter, dtp_.filter ? dtp_.filter_text : "true", dtp_.target->name);
  }
  std::vector<Delivery> deliveries = deliveries_after(source, *state, own_.position);
  return dtp_.by_request ? deliveries : joined(std::move(deliveries));
}

void DtpRun::take_source() {
  for (const Delivery& delivery : due()) take(delivery);
}

TransferOrder DtpRun::order_for(const Delivery& delivery) {
  const Object& source = *dtp_.source;
  const bool is_delta_source =
      source.is_log() && (source.kind != ObjectKind::datasource || source.delta != DeltaKind::full);
  TransferOrder order{.dtp = dtp_,
                      .delivery = delivery,
                      .filter = dtp_.filter,
                      .stacked = open_stored(dtp_.tables.at(Table::Facet::errors), state_),
                      .stacks_faults = errors != Dtp::Errors::abort,
                      .most_faults = most_faults - totals.faulty,
                      .has_each_key_once = delivery.is_complete && !is_delta_source,
                      .fail_after = fail_after,
                      .writer = dtp_.target->writers ? writer_bit(state_, dtp_.last_step().source->name) : 0,
                      .keeps_steps = keeps_steps};
  for (const Dtp* rival : dtp_.rivals) {
    order.exclusions.push_back(
        {rival->filter,
         fmt::format(
             "passes the filter of {} too, so it would be written twice; give the two filters that exclude each other",
             rival->name)});
  }
  return order;
}

/// A load replaces the earlier one with its selection. What it shares with one of another selection would count twice.
void DtpRun::exclude_other_selections(TransferOrder& order, const Part& load) {
  std::vector<Part> earlier = own_.totals;
  if (dtp_.target->kind == ObjectKind::cube) earlier = parts_to_stand(state_);
  std::set<Selection> others;
  for (const Part& part : earlier) {
    if (part.contributor == load.contributor && part.records->row_count() > 0 &&
        !replaces(load.selection, part.selection))
      others.insert(part.selection);
  }
  for (const Selection& other : others) {
    const std::string condition = other.is_everything() ? "true" : condition_of(other);
    order.exclusions.push_back(
        {&recorded_condition(step_, condition, dtp_.source->package, dtp_.source->name),
         fmt::format(
             "also lies within an earlier load, {}, which this one does not replace, so it would be summed twice. "
             "Load with the same selection or with none, or roll that load back",
             other.is_everything() ? "which had no selection" : fmt::format("with the selection `{}`", condition))});
  }
}

void DtpRun::take(const Delivery& delivery) {
  if (delivery.is_complete && delivery.is_partial && dtp_.target->snapshot) {
    throw ProcessError(
        "request {} of {} is a complete load of only a part of its data, and the snapshot {} cannot tell which of its "
        "rows "
        "that covers; load the snapshot from the DataSource",
        delivery.number, dtp_.source->name, dtp_.target->name);
  }
  Request request{.mode = dtp_.full ? "full" : "delta",
                  .is_complete = delivery.is_complete,
                  .dtp_before = own_,
                  .source_position = dtp_.full ? 0 : delivery.number};
  const Part part{
      .contributor = delivery.origin.empty() ? dtp_.name : fmt::format("{} after {}", dtp_.name, delivery.origin),
      .selection = {delivery.selection, filter_now_}};
  if (delivery.is_complete) {
    for (const SegmentPtr& records : std::exchange(own_.errors, {})) dropped_errors += records->row_count();
  }
  TransferOrder order = order_for(delivery);
  if (delivery.is_complete && dtp_.accumulates) exclude_other_selections(order, part);
  Transferred transferred = transfer(step_, writes_, order);

  own_.source = dtp_.source->name;
  own_.position = request.source_position;
  own_.filter = dtp_.filter_text;
  own_.contributor = part.contributor;
  own_.selection = part.selection;
  if (errors == Dtp::Errors::hold && transferred.faulty > 0) {
    request.status = Request::Status::held;
    is_held = true;
  }
  add_request(std::move(request), part, std::move(transferred));
}

void DtpRun::take_errors() {
  const auto records = std::make_shared<LocalTable>();
  open_stored(dtp_.tables.at(Table::Facet::errors), state_)->for_each([&](const Row& row) {
    records->add(unstacked(dtp_, row, records->arena()));
  });
  if (records->count == 0) return;

  Request request{.mode = "errors", .dtp_before = own_, .source_position = own_.position};
  own_.errors.clear();
  TransferOrder order = order_for({.rows = records, .is_negated = true});
  order.stacks_faults = true;
  order.most_faults = std::numeric_limits<std::size_t>::max();
  // The records belong to their load, even if the filter would select others today.
  if (dtp_.has_complete_loads && own_.selection.filter != filter_now_) {
    const std::string& then = own_.selection.filter;
    order.filter = then.empty() ? nullptr : &recorded_condition(step_, then, dtp_.source->package, dtp_.source->name);
  }
  Transferred transferred = transfer(step_, writes_, order);
  add_request(std::move(request), {.contributor = own_.contributor, .selection = own_.selection},
              std::move(transferred));
}

void DtpRun::add_request(Request request, Part part, Transferred transferred) {
  part.records = transferred.records;
  request.parts = {part};
  if (keeps_totals(dtp_)) {
    // Totals are replaced as a whole, so the request brings all that still counts towards them.
    if (request.is_complete) {
      std::erase_if(own_.totals, [&](const Part& old) {
        return old.contributor == part.contributor && replaces(part.selection, old.selection);
      });
    }
    own_.totals.push_back(part);
    request.parts = own_.totals;
    request.replaces_totals = true;
  }
  if (transferred.stacked->row_count() > 0) {
    own_.errors.push_back(transferred.stacked);
    request.message = fmt::format("{} in the error stack", counted(transferred.stacked->row_count(), "record"));
  }
  request.dtp = dtp_.name;
  request.rows = static_cast<std::int64_t>(transferred.written);
  request.may_empty_snapshot = may_empty_snapshot;
  describe_writes(request, state_, *dtp_.target, dtp_.last_step().source->name, dtp_.last_step().writes);
  requests.push_back(step_.add_request(state_, std::move(request), writes_).number);

  totals.read += transferred.read;
  totals.filtered += transferred.filtered;
  totals.written += transferred.written;
  totals.faulty += transferred.faulty;
  totals.held_back += transferred.held_back;
  totals.warnings.add(transferred.warnings);
  if (totals.first_fault.empty()) totals.first_fault = transferred.first_fault;
  std::ranges::move(transferred.steps, std::back_inserter(totals.steps));
}

std::string DtpRun::summary() const {
  if (requests.empty()) return "nothing to do";
  std::string text = fmt::format("{} read, {} filtered, {} written", grouped(totals.read), grouped(totals.filtered),
                                 grouped(totals.written));
  if (totals.faulty + totals.held_back > 0)
    text += fmt::format(", {} stacked", grouped(totals.faulty + totals.held_back));
  return text;
}

}  // namespace bwchain
