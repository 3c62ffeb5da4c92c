#include "runtime/process/dtp_run.h"

#include <limits>
#include <ranges>
#include <set>

#include "compiler/program/values.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/selection.h"
#include "runtime/store/cube.h"
#include "runtime/store/error_stack.h"
#include "runtime/store/record_fold.h"
#include "runtime/store/record_log.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

bool keeps_totals(const Dtp& dtp) { return dtp.accumulates && dtp.has_complete_loads && dtp.target->writers; }

}  // namespace

bool leads_to_sums(const Dtp& dtp, int stores_left) {
  return dtp.accumulates ||
         (dtp.target->is_log() && stores_left > 0 && std::ranges::any_of(dtp.target->outgoing, [&](const Dtp* next) {
            return leads_to_sums(*next, stores_left - 1);
          }));
}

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
  const auto is_taken = [&] {
    return std::ranges::any_of(state.dtps, [&](const auto& other) {
      return &other.second != &own_ && other.second.contributor == contributor();
    });
  };
  while (is_taken()) own_.contributor = contributor() + "'";
  if (dtp.selection && dtp.has_complete_loads) {
    const std::shared_ptr<LocalTable> spelt = step.evaluator.query(*dtp.selection);
    filter_now_ = read_field((*dtp.selection->result_schema())[0], spelt->all().front()).text();
  }
}

std::vector<Delivery> DtpRun::due() {
  const Object& source = *dtp_.source;
  if (!source.is_stored()) return {{.rows = step_.evaluator.read(source.content()), .is_complete = true}};
  if (reads_application_tables && source.extractor) {
    const auto rows = std::make_shared<RecordLog>();
    rows->add(0, present_rows(step_, *source.extractor));
    return {{.rows = rows, .is_complete = dtp_.has_complete_loads}};
  }
  const StatePtr state = step_.transaction->get(source);
  const bool replays = replays_loads && source.kind == ObjectKind::datasource && source.delta == DeltaKind::full;
  if (dtp_.full && !replays) {
    const std::optional<Delivery> all = full_delivery(source, *state);
    return all ? std::vector{*all} : std::vector<Delivery>();
  }
  const auto is_own_full_load = [&](const auto& r) {
    return r->dtp == dtp_.name && r->mode == "full" && r->status != Request::Status::red;
  };
  if (!dtp_.full && own_.position == 0 && dtp_.accumulates && std::ranges::any_of(state_.requests, is_own_full_load)) {
    throw ProcessError(
        "it has run as a full DTP, and its first delta would add everything again. Change it back, or roll back its "
        "requests in {} first",
        dtp_.target->name);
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
                      .has_each_key_once = dtp_.has_complete_loads && !is_delta_source,
                      .fail_after = fail_after,
                      .writer = dtp_.target->writers ? writer_bit(state_, dtp_.source->name) : 0,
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
  std::set<Selection> others;
  for (const Part& part : dtp_.target->writers ? own_.totals : parts_to_stand(state_)) {
    if (part.contributor == load.contributor && part.records->row_count() > 0 && !load.replaces(part))
      others.insert(part.selection);
  }
  constexpr std::string_view cure =
      "which this one does not replace, so it would be summed twice. Load with the same selection or with none, or "
      "roll that load back";
  for (const Selection& other : others) {
    if (other.is_everything())
      throw ProcessError("its selection lies within an earlier load that had no selection, {}", cure);
    // Selections from before a write-optimized store have been kept apart on the way into it.
    if (other.upstream != load.selection.upstream && !other.upstream.empty() && !load.selection.upstream.empty())
      continue;
    const std::string condition = condition_of(other).empty() ? "true" : condition_of(other);
    order.exclusions.push_back(
        {&recorded_condition(step_, condition, dtp_.source->package, dtp_.source->name),
         fmt::format("also lies within an earlier load, with the selection `{}`, {}", condition, cure)});
  }
}

void DtpRun::take(const Delivery& delivery) {
  if (delivery.repair != 0 && leads_to_sums(dtp_) && !is_forced) {
    throw ProcessError(
        "request {} of {} sends records again, as a repair does, so they would be summed twice. Roll it back, or put "
        "a DataStore that overwrites in between",
        delivery.repair, dtp_.source->name);
  }
  const bool is_partial =
      !delivery.selection.upstream.empty() || (!delivery.origin.empty() && dtp_.source->incoming.size() > 1);
  if (delivery.is_complete && is_partial && dtp_.target->snapshot) {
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
  const Part part{.contributor = delivery.origin.empty() ? contributor()
                                                         : fmt::format("{} after {}", contributor(), delivery.origin),
                  .selection = {delivery.selection.load, filter_now_, delivery.selection.upstream}};
  std::erase_if(own_.errors, [&](const Part& stacked) {
    const bool is_replaced = delivery.is_complete && part.replaces(stacked);
    dropped_errors += is_replaced ? stacked.records->row_count() : 0;
    return is_replaced;
  });
  TransferOrder order = order_for(delivery);
  if (delivery.is_complete && leads_to_sums(dtp_)) exclude_other_selections(order, part);
  Transferred transferred = transfer(step_, writes_, order);

  own_.position = request.source_position;
  own_.filter = dtp_.filter_text;
  if (errors == Dtp::Errors::hold && transferred.faulty > 0) {
    request.status = Request::Status::held;
    is_held = true;
  }
  if (delivery.is_complete && dtp_.target->snapshot) request.spared_keys = keys_of(transferred.stacked);
  add_request(std::move(request), part, std::move(transferred));
}

/// The target's keys for stacked records. Null unless they are plain copies, which a fault cannot hide.
SegmentPtr DtpRun::keys_of(const SegmentPtr& stacked) {
  const Schema& target = dtp_.target->schema;
  const auto is_copy = [&](std::uint32_t key) { return dtp_.copies.contains(key); };
  if (stacked->row_count() == 0 || !std::ranges::all_of(target.keys(), is_copy)) return nullptr;
  RecordLog records;
  records.add(0, stacked);
  RecordWriter keys(writes_);
  Arena arena;
  std::vector<Datum> values(target.size());
  records.for_each([&](const Row& row) {
    arena.clear();
    for (const std::uint32_t key : target.keys()) {
      const Field& copied = stack_schema(dtp_)[dtp_.copies.at(key)];
      const Outcome<Datum> value = convert(read_field(copied, row), copied.type, target[key].type, arena);
      if (!value) return;
      values[key] = *value;
    }
    keys.add(encode_record(target, values, arena), RecordMode::after);
  });
  return keys.finish();
}

void DtpRun::take_errors() {
  const std::vector<Part> stack = own_.errors;
  const auto of_one_load = [](const Part& a, const Part& b) {
    return a.contributor == b.contributor && a.selection == b.selection;
  };
  for (const auto load : stack | std::views::chunk_by(of_one_load)) take_errors_of({load.begin(), load.end()});
}

/// The parts are at the front of the stack. What still fails goes to its end, so at last all is in its order again.
void DtpRun::take_errors_of(const std::vector<Part>& load) {
  RecordLog stacked;
  for (const Part& part : load) stacked.add(0, part.records);
  const auto records = std::make_shared<LocalTable>();
  stacked.for_each([&](const Row& row) { records->add(unstacked(dtp_, row, records->arena())); });

  Request request{.mode = "errors", .dtp_before = own_, .source_position = own_.position};
  TransferOrder order = order_for({.rows = records, .is_negated = true});
  order.stacked = nullptr;
  order.stacks_faults = true;
  order.most_faults = std::numeric_limits<std::size_t>::max();
  // The records belong to their load, even if the filter would select others today.
  if (const std::string& then = load.front().selection.filter; dtp_.has_complete_loads && then != filter_now_) {
    order.filter = then.empty() ? nullptr : &recorded_condition(step_, then, dtp_.source->package, dtp_.source->name);
  }
  own_.errors.erase(own_.errors.begin(), own_.errors.begin() + std::ssize(load));
  add_request(std::move(request), load.front(), transfer(step_, writes_, order));
}

void DtpRun::add_request(Request request, Part part, Transferred transferred) {
  part.records = transferred.records;
  request.parts = {part};
  if (keeps_totals(dtp_)) {
    // Totals are replaced as a whole, so the request brings all that still counts towards them.
    if (request.is_complete) std::erase_if(own_.totals, [&](const Part& old) { return part.replaces(old); });
    own_.totals.push_back(part);
    request.parts = own_.totals;
    request.replaces_totals = true;
  }
  if (transferred.stacked->row_count() > 0) {
    own_.errors.push_back({transferred.stacked, part.contributor, part.selection});
    request.message = fmt::format("{} in the error stack", counted(transferred.stacked->row_count(), "record"));
  }
  request.dtp = dtp_.name;
  request.rows = static_cast<std::int64_t>(transferred.written);
  request.may_empty_snapshot = is_forced;
  describe_writes(request, state_, *dtp_.target, dtp_.source->name, dtp_.writes);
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
