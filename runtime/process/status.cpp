#include "runtime/process/status.h"

#include <fmt/ranges.h>

#include <ranges>

#include "runtime/disk/subscribers.h"
#include "runtime/erp/queues.h"
#include "runtime/store/deliveries.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

const Schema columns({{.name = "store", .type = string_type},
                      {.name = "rows", .type = int_type},
                      {.name = "bytes", .type = int_type},
                      {.name = "newest_requests", .type = string_type},
                      {.name = "changed", .type = timestamp_type},
                      {.name = "waiting", .type = string_type}});

std::string newest_requests(const ObjectState& state) {
  constexpr std::size_t most = 3;
  constexpr std::string_view statuses[] = {"green", "red", "held"};
  std::vector<std::string> newest;
  for (const auto& request : state.requests | std::views::reverse | std::views::take(most)) {
    newest.push_back(
        fmt::format("{} {} {}", request->number, request->mode, statuses[std::to_underlying(request->status)]));
  }
  return fmt::format("{}", fmt::join(newest, ", "));
}

std::size_t deliveries_due(const Object& source, const ObjectState& state, std::int64_t position) {
  if (source.is_keyed())
    return std::ranges::count_if(state.activations, [&](const auto& a) { return a->number > position; });
  return std::ranges::count_if(
      state.requests, [&](const auto& r) { return r->number > position && r->status == Request::Status::green; });
}

std::string waiting_work(DiskTransaction& transaction, const Object& store, const ObjectState& state) {
  std::vector<std::string> work;
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view what) {
    if (count > 0) work.push_back(fmt::format("{} {}", counted(count, noun), what));
  };
  for (const Dtp* dtp : store.incoming) {
    if (dtp->full) continue;
    add(deliveries_due(*dtp->source, *transaction.entry(dtp->source->name).state, position_of(*dtp, state)), "request",
        "to fetch by " + dtp->name);
  }
  const auto waits = [&](const auto& request) {
    return store.is_keyed() && request->status == Request::Status::green && request->activation == 0;
  };
  add(std::ranges::count_if(state.requests, waits), "request", "to activate");
  add(std::ranges::count(state.requests, Request::Status::held, &Request::status), "request",
      store.extractor ? "held, to process and adopt" : "held, to release");
  if (store.kind == ObjectKind::extractor) {
    add(log_of(records_in(batches(state, pending_batch))).row_count(), "record", "to collect");
    for (const auto& [name, own] : state.subscriptions)
      add(log_of(records_in(batches(state, delta_batch, own.position))).row_count(), "record", "to load by " + name);
  }
  add(std::ranges::count_if(state.requests, [](const auto& r) { return !r->receipt.empty() && !r->has_arrived; }),
      "request", "not known to have arrived");
  for (const auto& [name, dtp] : state.dtps)
    add(SegmentRun(records_of(dtp.errors)).row_count(), "record", fmt::format("to repair in {}.errors", name));
  return fmt::format("{}", fmt::join(work, "; "));
}

std::size_t rows_in_log(const ObjectState& state) {
  std::int64_t rows = 0;
  for (const auto& request : state.requests) {
    if (request->status == Request::Status::green && !request->is_purged)
      rows += request->hides ? -request->rows : request->rows;
  }
  return std::max<std::int64_t>(rows, 0);
}

}  // namespace

void report_status(DiskWarehouse& warehouse, const Program& program, Reporter& reporter, const Workers& workers) {
  const std::unique_ptr<DiskTransaction> transaction = warehouse.begin_on_disk({});
  auto unlisted = catalog::outlines(transaction->snapshot(), warehouse.segments());
  LocalTable table;
  const auto add_row = [&](const std::string& name, bool is_log, const std::string& waiting) {
    const ObjectState& state = *transaction->entry(name).state;
    std::size_t bytes = 0;
    for (const Segment* segment : catalog::References(state).segments) bytes += segment->byte_count();
    const Timestamp changed = state.requests.empty() ? Timestamp::initial : state.requests.back()->started;
    table.add_values(columns, std::array{Datum::of_text(name),
                                         Datum::of_number(is_log ? rows_in_log(state) : row_count(state.active)),
                                         Datum::of_number(bytes), Datum::of_text(newest_requests(state)),
                                         Datum::of_number(std::to_underlying(changed) / microseconds_per_second *
                                                          Int128{microseconds_per_second}),
                                         Datum::of_text(waiting)});
  };
  for (const Object& object : program.objects) {
    const bool is_stored = unlisted.erase(object.name) > 0;
    if (!is_stored && (!object.is_stored() || (object.owner && object.incoming.empty()) ||
                       (object.system && object.system->original)))
      continue;
    add_row(object.name, object.is_log(), waiting_work(*transaction, object, *transaction->entry(object.name).state));
  }
  for (const auto& [name, outline] : unlisted) {
    std::vector<std::string> work;
    for (const auto& [datasource, route] : outline.dtps) {
      const auto source = std::ranges::find(program.objects, route.source, &Object::name);
      if (!subscriber_behind(name) || source == program.objects.end()) continue;
      const std::int64_t position = transaction->entry(name).state->dtps.at(datasource).position;
      const std::size_t due = deliveries_due(*source, *transaction->entry(source->name).state, position);
      work.push_back(fmt::format("{} of {} to fetch by {}", counted(due, "request"), source->name, datasource));
    }
    add_row(name, Object{.kind = outline.own.kind}.is_log(),
            work.empty() ? "not in the script" : fmt::format("{}", fmt::join(work, "; ")));
  }
  reporter.result(columns, table, workers);
}

std::string size_text(std::uintmax_t bytes) {
  constexpr double mebibyte = 1 << 20;
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / mebibyte);
}

}  // namespace bwchain
