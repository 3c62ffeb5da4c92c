#include <fmt/ranges.h>

#include <ranges>

#include "compiler/source/characters.h"
#include "runtime/disk/subscribers.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/load/sources.h"
#include "runtime/store/reshape.h"

namespace bwchain {
namespace {

std::filesystem::path existing_folder(Step& step, const Endpoint& endpoint) {
  std::filesystem::path folder = shown(resolved(endpoint.span, text_argument(step, endpoint, "folder")));
  if (!DiskWarehouse::exists(folder)) throw ProcessError("there is no warehouse in {}", folder.string());
  return folder;
}

/// A store of another warehouse, as its catalog describes it.
struct ForeignStore {
  ForeignStore(Step& step, const Endpoint& endpoint)
      : folder(existing_folder(step, endpoint)),
        warehouse(folder, memory_limit()),
        snapshot(warehouse.begin_on_disk({})) {
    object.name = lower_case(text_argument(step, endpoint, "object"));
    const catalog::Entry& entry = snapshot->entry(object.name);
    if (entry.generation == 0) {
      const auto outlines = catalog::outlines(snapshot->snapshot(), warehouse.segments());
      auto stores = outlines | std::views::keys | std::views::filter(std::not_fn(subscriber_behind));
      if (stores.empty()) throw ProcessError("nothing has been loaded into the warehouse in {} yet", folder.string());
      throw ProcessError("the warehouse in {} holds no {}; it has {}", folder.string(), object.name,
                         fmt::join(stores, ", "));
    }
    object.kind = entry.outline.own.kind;
    object.delta = entry.outline.own.delta;
    object.schema = entry.outline.own.schema();
    state = entry.state;
  }

  std::string name() const { return fmt::format("{} in {}", object.name, folder.string()); }

  /// Numbers start again in a warehouse that is made anew or restored, so a delivery is also known by its time.
  std::string mark_of(std::int64_t delivery) const {
    Timestamp time = Timestamp::initial;
    for (const auto& request : state->requests) time = request->number == delivery ? request->started : time;
    for (const auto& activation : state->activations) time = activation->number == delivery ? activation->time : time;
    return delivery == 0 ? object.name : fmt::format("{} at {}", object.name, std::to_underlying(time));
  }

  std::filesystem::path folder;
  DiskWarehouse warehouse;
  std::unique_ptr<DiskTransaction> snapshot;
  Object object;
  StatePtr state;
};

void check_delta_suits(const ForeignStore& store, const Object& datasource) {
  const Object& object = store.object;
  const auto require = [&](DeltaKind kind, std::string_view sends) {
    if (datasource.delta != kind) throw ProcessError("{} sends {}, or `delta = full`", store.name(), sends);
  };
  if (object.has_change_log()) require(DeltaKind::abr, "before and after images; declare `delta = abr`");
  if (object.kind == ObjectKind::cube) require(DeltaKind::add, "differences; declare `delta = add`");
  if (object.kind == ObjectKind::datasource) require(object.delta, "what its own `delta` says; declare the same");
  for (const Field& field : object.schema.fields()) {
    const auto own = std::ranges::find_if(datasource.schema.fields(), [&](const Field& f) {
      return lower_case(f.column.empty() ? f.name : f.column) == field.name;
    });
    const bool is_taken = own != datasource.schema.fields().end();
    if (object.has_change_log() && !datasource.schema.keys().empty() && field.is_key() && !(is_taken && own->is_key()))
      throw ProcessError("{} is in the key of {}, so it must be in the key here too", field.name, store.name());
    if (object.kind == ObjectKind::cube && is_taken && field.is_combined() && field.aggregation != Aggregation::sum)
      throw ProcessError("{} is a minimum or maximum in {}, which has no differences", field.name, store.name());
  }
}

std::vector<Delivery> deliveries_due(Extraction& load, const ForeignStore& store) {
  if (load.is_full()) {
    const std::optional<Delivery> all = full_delivery(store.object, *store.state);
    if (!all) throw ProcessError("{} has not been loaded", store.name());
    return {*all};
  }
  check_delta_suits(store, load.source);
  const Request* last = load.last_delta();
  const std::int64_t position = last ? last->source_position : 0;
  if (last && last->pointer != store.mark_of(position)) {
    throw ProcessError(
        "{} does not have the delivery that request {} has fetched: it has been rolled back, restored or made anew "
        "since. Roll back that request here",
        store.name(), last->number);
  }
  std::vector<Delivery> deliveries = deliveries_after(store.object, *store.state, position);
  if (std::ranges::any_of(deliveries, &Delivery::is_complete))
    throw ProcessError("{} gets complete loads, which replace one another; declare `delta = full`", store.name());
  load.request.source_position = deliveries.empty() ? position : deliveries.back().number;
  load.request.pointer = store.mark_of(load.request.source_position);
  load.has_news = !last;
  return joined(std::move(deliveries));
}

}  // namespace

void extract_warehouse(Extraction& load) {
  const ForeignStore store(load.step, load.source.endpoint);
  for (const Delivery& delivery : deliveries_due(load, store)) {
    const std::size_t rows = delivery.rows->row_count();
    const auto read = [&](RecordSink& sink) {
      reshape(delivery, store.object.schema, store.name(), load.source, load.step.workers(), sink);
    };
    load.add(load.sift(rows, read), {rows});
  }
}

void tell_source_warehouse(Run& run, const Object& datasource) {
  if (!run.folder || datasource.endpoint.format != Endpoint::Format::warehouse || datasource.delta == DeltaKind::full)
    return;
  const Arguments none;
  // The lock keeps a later position from being told before this one.
  Step step(run, none, {&datasource});
  std::int64_t position = 0;
  for (const auto& request : step.transaction->get(datasource)->requests)
    position = std::max(position, request->source_position);
  try {
    ForeignStore store(step, datasource.endpoint);
    store.snapshot.reset();
    note_subscriber(store.warehouse, store.object, *run.folder, datasource.name, position, waiting_for_lock(run));
  } catch (const ProcessError& error) {
    run.reporter.warning(
        fmt::format("{}: its source has not been told how far it has fetched: {}", datasource.name, error.what()));
  }
}

}  // namespace bwchain
