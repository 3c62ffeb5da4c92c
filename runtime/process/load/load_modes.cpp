#include "runtime/process/load/load_modes.h"

#include "runtime/process/dtp_run.h"
#include "runtime/process/verbs.h"

namespace bwchain {

std::string_view mode_asked(const Process& statement) {
  const auto mode = statement.options.find("mode");
  return mode == statement.options.end() ? "" : mode->second->constant->text();
}

std::string mode_due(const Object& source, std::string_view asked, bool is_initialised) {
  if (source.delta == DeltaKind::full) {
    if (!asked.empty() && asked != "full")
      throw ProcessError("it sends its complete state each time, so it has no `mode: {}`", asked);
    return "full";
  }
  if (is_initialised && asked == "full") {
    throw ProcessError(
        "its delta is running, and a full load would send every record again; only a `repair` load may do that");
  }
  if (is_initialised && asked.starts_with("init")) {
    throw ProcessError("it is initialised already; load its delta, or {} first",
                       source.tables.contains(Table::Facet::queue)
                           ? fmt::format("`delete {}.queue` or roll its requests back", source.name)
                           : "roll its requests back");
  }
  if (!is_initialised && (asked == "delta" || asked == "repeat"))
    throw ProcessError("it has no delta before it is initialised; `load {}, mode: init` first", source.name);
  if (asked == "repair" || asked == "init_without_data") return std::string(asked);
  return is_initialised ? "delta" : "init";
}

bool is_initialised(const ObjectState& state) {
  return std::ranges::any_of(state.requests, [](const auto& request) {
    return request->status == Request::Status::green && request->mode != "repair" && request->mode != "full";
  });
}

const Dtp* summing_dtp(const Object& source) {
  const auto sums = std::ranges::find_if(source.outgoing, [](const Dtp* dtp) { return leads_to_sums(*dtp); });
  return sums == source.outgoing.end() ? nullptr : *sums;
}

void mark_as_repair(Extraction& load) {
  const Dtp* sums = summing_dtp(load.source);
  load.request.sends_again = sums == nullptr;
  if (!sums || load.step.flag("force")) return;
  throw ProcessError(
      "this {} request sends records again, and {} would add them to its sums. Put a DataStore that overwrites in "
      "between, or roll back all requests and initialise again",
      load.request.mode, sums->name);
}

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

}  // namespace bwchain
