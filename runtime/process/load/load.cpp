#include "runtime/process/dtp_run.h"
#include "runtime/process/load/sources.h"
#include "runtime/process/verbs.h"
#include "runtime/store/record_log.h"
#include "runtime/table/sort.h"

namespace bwchain {
namespace {

/// The mode of the request; "delta" also for a repeat.
std::string mode_due(Step& step, const Object& source, const ObjectState& state) {
  const std::string asked(step.text("mode"));
  if (source.delta == DeltaKind::full) {
    if (!asked.empty() && asked != "full")
      throw ProcessError("it sends its complete state each time, so it has no `mode: {}`", asked);
    return "full";
  }
  const bool is_initialised = std::ranges::any_of(state.requests, [](const auto& request) {
    return request->status == Request::Status::green && request->mode != "repair";
  });
  if (is_initialised && asked == "full") {
    throw ProcessError(
        "its delta is running, and a full load would send every record again; only a `repair` load may do that");
  }
  if (is_initialised && asked.starts_with("init"))
    throw ProcessError("it is initialised already; load its delta, or roll its requests back first");
  if (!is_initialised && (asked == "delta" || asked == "repeat"))
    throw ProcessError("it has no delta before it is initialised; load it without `mode:`");
  if (asked == "repair" || asked == "init_without_data") return asked;
  return is_initialised ? "delta" : "init";
}

void refuse_repair_of_sums(const Object& source) {
  const auto sums = std::ranges::find_if(source.outgoing, [](const Dtp* dtp) { return leads_to_sums(*dtp); });
  if (sums == source.outgoing.end()) return;
  throw ProcessError(
      "a repair request sends records again, and {} would add them to its sums. Put a DataStore that overwrites in "
      "between, or roll back and initialise again",
      (*sums)->name);
}

/// Takes the last delta out of the state, so that it is due again.
std::shared_ptr<const Request> withdraw_last_delta(Extraction& load) {
  const Request* last = load.last_delta();
  if (!last || last->mode != "delta") throw ProcessError("it has sent no delta to repeat; load it without `mode:`");
  if (last->number <= fetched_by_any(load.step, load.source)) {
    throw ProcessError(
        "a DTP has fetched its last delta, request {}, so a repeat would double it. Roll the DTP's target back first",
        last->number);
  }
  const auto place = std::ranges::find(load.state.requests, last->number, &Request::number);
  std::shared_ptr<const Request> withdrawn = *place;
  load.state.requests.erase(place);
  return withdrawn;
}

void sort_records(Extraction& load) {
  RecordLog log;
  log.add(load.request);
  LocalTable rows;
  rows.add_all(log);
  rows.sort(load.source.schema, ascending(load.source.order_by), load.step.workers());
  RecordWriter writer(*load.step.transaction);
  for (const Row& row : rows.all()) writer.add(row.record, row.mode);
  load.request.parts.resize(1);
  load.request.parts.front().records = writer.finish();
}

/// Notes in the request how many records are faulty, and gives a warning that shows the first.
std::string note_faults(const Object& source, Request& request) {
  const Field* faults = source.schema.fault_field();
  if (!faults) return {};
  std::size_t count = 0;
  std::string first;
  RecordLog log;
  log.add(request);
  log.for_each([&](const Row& row) {
    const std::string_view text = read_field(*faults, row).text();
    if (!text.empty() && count++ == 0) first = text.substr(0, text.find('\n'));
  });
  if (count == 0) return {};
  request.message = counted(count, "record") + " faulty";
  return fmt::format("{}: {}; see its column `fault`. The first has {}", source.name, request.message, first);
}

void finish(Extraction& load) {
  Step& step = load.step;
  Request& request = load.request;
  if (request.mode == "init_without_data") {
    request.parts.clear();
    request.rows = 0;
  }
  if (!load.source.order_by.empty() && request.rows > 1) sort_records(load);
  const std::string warning = note_faults(load.source, request);
  const std::size_t written = request.rows;
  const auto [read, skipped] = load.summary;
  const std::int64_t number = step.add_request(load.state, std::move(request), *step.transaction).number;
  step.transaction->put(load.source, std::move(load.state));
  step.commit("load", load.source.name, written,
              fmt::format("{} read, {} filtered, {} written{}, request {}", grouped(read), grouped(read - written),
                          grouped(written), skipped > 0 ? ", " + counted(skipped, "line") + " skipped" : "", number));
  if (!warning.empty()) step.run.reporter.warning(warning);
}

void load_and_commit(Run& run, const Object& source, const Process& statement) {
  // No target may fetch the request that a repeat replaces.
  const auto mode = statement.options.find("mode");
  const bool repeats = mode != statement.options.end() && mode->second->constant->text() == "repeat";
  Step step(run, statement.options, repeats ? with_delta_targets(source) : std::vector{&source});
  ObjectState state = *step.transaction->get(source);
  Extraction load(step, source, statement, state, mode_due(step, source, state));
  if (load.request.mode == "repair" && !step.flag("force")) refuse_repair_of_sums(source);
  const std::shared_ptr<const Request> repeated = repeats ? withdraw_last_delta(load) : nullptr;

  switch (source.endpoint.format) {
    case Endpoint::Format::database: extract_table(load); break;
    case Endpoint::Format::warehouse: extract_warehouse(load); break;
    default: extract_files(load, repeated.get());
  }
  if (step.has("fail_after")) throw ProcessError("broken off before it commits, as `fail_after` asks");
  if (load.has_news) return finish(load);
  if (repeats) throw ProcessError("its source no longer has the records of request {}", repeated->number);
  if (state.requests != step.transaction->get(source)->requests) step.transaction->put(source, state);
  step.commit("load", source.name, 0, "nothing new");
}

}  // namespace

void load(Run& run, const Object& datasource, const Process& statement) {
  named("load", datasource.name, [&] {
    recording_failure(run, datasource, {.mode = datasource.delta == DeltaKind::full ? "full" : "delta"},
                      [&] { load_and_commit(run, datasource, statement); });
    tell_source_warehouse(run, datasource);
  });
}

}  // namespace bwchain
