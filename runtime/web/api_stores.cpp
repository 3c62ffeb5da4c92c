#include <ranges>

#include "runtime/process/figures.h"
#include "runtime/process/verbs.h"
#include "runtime/store/stored_tables.h"
#include "runtime/web/api_parts.h"

namespace bwchain::web::api {
namespace {

using Stored = bwchain::Request;
using Kind = Backlog::Kind;

std::string_view kind_of(const Object& object) {
  constexpr std::string_view names[] = {
      "DataSource",     "DataStore", "write-optimized", "direct-update", "cube",
      "characteristic", "texts",     "hierarchy",       "InfoSource",    "virtual provider",
      "view",           "open hub",  "source table",    "extractor",     "IDocs"};
  return names[std::to_underlying(object.kind)];
}

bool awaits_activation(const Object& store, const Stored& request) {
  return store.is_keyed() && request.status == Stored::Status::green && request.activation == 0;
}

Json request_json(const Object& store, const Stored& request) {
  constexpr std::string_view statuses[] = {"green", "red", "held"};
  const auto has_rows = [](const Part& part) { return part.records->row_count() > 0; };
  return {{"request", request.number},
          {"status", statuses[std::to_underlying(request.status)]},
          {"mode", request.mode},
          {"dtp", request.dtp.empty() ? Json() : Json(request.dtp)},
          {"rows", request.rows},
          {"started", time_json(request.started)},
          {"seconds", request.seconds},
          {"message", request.message},
          {"awaits_activation", awaits_activation(store, request)},
          {"is_purged", request.is_purged},
          {"has_records", std::ranges::any_of(request.parts, has_rows)}};
}

/// With no `by`, all of that kind.
std::size_t backlog(const StoreFigures& figures, Kind kind, std::string_view by = {}) {
  std::size_t count = 0;
  for (const Backlog& own : figures.backlogs) count += own.kind == kind && (by.empty() || own.by == by) ? own.count : 0;
  return count;
}

/// Not what its DTPs look up, which would hide the flow.
std::vector<const Object*> read_by(const Object& object) {
  if (object.extractor) return {object.extractor};
  const bool selects = object.kind == ObjectKind::view || object.kind == ObjectKind::extractor;
  return selects ? object.reads : std::vector<const Object*>();
}

bool is_shown(const Object& object) {
  return object.is_stored() ? holds_data(object) && object.kind != ObjectKind::idocs
                            : object.kind != ObjectKind::infosource;
}

Json object_json(const Object& object, const StoreFigures& figures, const ObjectState& state) {
  return {{"name", object.name},
          {"kind", kind_of(object)},
          {"rows", object.is_stored() ? Json(figures.rows) : Json()},
          {"reads", array_of(read_by(object), &Object::name)},
          {"last_request", state.requests.empty() ? Json() : request_json(object, *state.requests.back())},
          {"to_activate", backlog(figures, Kind::to_activate)},
          {"held", backlog(figures, Kind::held)},
          {"queued", backlog(figures, Kind::to_collect) + backlog(figures, Kind::to_load)}};
}

Json dtp_json(const Dtp& dtp, const StoreFigures& of_target) {
  constexpr std::string_view on_errors[] = {"abort", "stack", "hold"};
  return {{"name", dtp.name},
          {"source", dtp.source->name},
          {"target", dtp.target->name},
          {"mode", dtp.full ? "full" : "delta"},
          {"errors", on_errors[std::to_underlying(dtp.errors)]},
          {"backlog", backlog(of_target, Kind::to_fetch, dtp.name)},
          {"stacked", backlog(of_target, Kind::to_repair, dtp.name)}};
}

}  // namespace

Json flow(const Call& call) {
  const std::unique_ptr<Transaction> snapshot = call.snapshot();
  const auto state_of = [&](const Object& object) {
    return object.is_stored() ? snapshot->get(object) : std::make_shared<const ObjectState>();
  };
  Json objects = Json::array();
  Json dtps = Json::array();
  for (const Object& object : call.run.program.objects | std::views::filter(is_shown)) {
    const StoreFigures figures = object.is_stored() ? figures_of(object, state_of) : StoreFigures();
    const bool is_only_a_type =
        object.is_master_data() && object.incoming.empty() && object.outgoing.empty() && figures.requests == 0;
    if (is_only_a_type) continue;
    objects.push_back(object_json(object, figures, *state_of(object)));
    for (const Dtp* dtp : object.incoming) dtps.push_back(dtp_json(*dtp, figures));
  }
  return {{"objects", objects}, {"dtps", dtps}};
}

Json requests(const Call& call) {
  const Page page = call.page();
  const Object& object = call.named(call.run.program.objects, "object", "object");
  if (!object.is_stored()) return page.answer(0, "requests", Json::array());
  const std::unique_ptr<Transaction> snapshot = call.snapshot();
  auto newest_first = snapshot->get(object)->requests;
  std::ranges::reverse(newest_first);
  return page.answer(newest_first.size(), "requests",
                     array_of(page.of(newest_first), [&](const auto& own) { return request_json(object, *own); }));
}

Json run_errors(const Call& call) {
  const Dtp& dtp = call.named(call.run.program.dtps, "dtp", "DTP");
  if (!dtp.target->is_stored()) throw ProcessError("{} stores nothing, so it has no error stack", dtp.target->name);
  const auto newest_request = [&] {
    const std::unique_ptr<Transaction> snapshot = call.snapshot();
    const StatePtr state = snapshot->get(*dtp.target);
    return state->requests.empty() ? 0 : state->requests.back()->number;
  };
  const std::int64_t before = newest_request();
  read_clock(call.run);
  run_dtp(call.run, dtp, {{"mode", nullptr}});

  const std::unique_ptr<Transaction> snapshot = call.snapshot();
  const StatePtr state = snapshot->get(*dtp.target);
  std::int64_t written = 0;
  bool waits = false;
  for (const auto& request : state->requests) {
    if (request->number <= before || request->dtp != dtp.name || request->mode != "errors") continue;
    written += request->rows;
    waits |= request->rows > 0 && awaits_activation(*dtp.target, *request);
  }
  const std::size_t left = open_stored(dtp.tables.at(Table::Facet::errors), *state)->row_count();
  call.service.log().note(fmt::format("run {}, mode: errors, by hand: {} written, {} left in the stack", dtp.name,
                                      grouped(written), grouped(left)));
  return {{"target", dtp.target->name}, {"written", written}, {"left", left}, {"awaits_activation", waits}};
}

}  // namespace bwchain::web::api
