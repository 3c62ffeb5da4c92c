#include "runtime/process/status.h"

#include <fmt/ranges.h>

#include <ranges>

#include "runtime/disk/subscribers.h"
#include "runtime/process/figures.h"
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

std::string what_waits(const Object& store, const Backlog& backlog) {
  using enum Backlog::Kind;
  switch (backlog.kind) {
    case to_fetch: return "to fetch by " + backlog.by;
    case to_activate: return "to activate";
    case held: return store.extractor ? "held, to process and adopt" : "held, to release";
    case not_arrived: return "not known to have arrived";
    case to_collect: return "to collect";
    case to_load: return "to load by " + backlog.by;
    case to_repair: return fmt::format("to repair in {}.errors", backlog.by);
  }
  std::unreachable();
}

std::string waiting_work(DiskTransaction& transaction, const Object& store) {
  const StoreFigures figures = figures_of(store, [&](const Object& any) { return transaction.entry(any.name).state; });
  std::vector<std::string> work;
  for (const Backlog& backlog : figures.backlogs) {
    if (backlog.count == 0) continue;
    work.push_back(fmt::format("{} {}", counted(backlog.count, backlog.counts_requests() ? "request" : "record"),
                               what_waits(store, backlog)));
  }
  return fmt::format("{}", fmt::join(work, "; "));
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
    table.add_values(columns, std::array{Datum::of_text(name), Datum::of_number(rows_held(state, is_log)),
                                         Datum::of_number(bytes), Datum::of_text(newest_requests(state)),
                                         Datum::of_number(std::to_underlying(changed) / microseconds_per_second *
                                                          Int128{microseconds_per_second}),
                                         Datum::of_text(waiting)});
  };
  for (const Object& object : program.objects) {
    const bool is_stored = unlisted.erase(object.name) > 0;
    if (is_stored || holds_data(object)) add_row(object.name, object.is_log(), waiting_work(*transaction, object));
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
