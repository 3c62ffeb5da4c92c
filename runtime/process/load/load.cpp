#include "runtime/process/erp/verbs.h"
#include "runtime/process/load/load_modes.h"
#include "runtime/process/load/sources.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

void load_and_commit(Run& run, const Object& source, const Process& statement) {
  // No target may fetch the request that a repeat replaces.
  const bool repeats = mode_asked(statement) == "repeat";
  Step step(run, statement.options, repeats ? with_delta_targets(source) : std::vector{&source});
  ObjectState state = *step.transaction->get(source);
  Extraction load(step, source, statement, state, mode_due(source, mode_asked(statement), is_initialised(state)));
  if (load.request.mode == "repair") mark_as_repair(load);
  const std::shared_ptr<const Request> repeated = repeats ? withdraw_last_delta(load) : nullptr;

  switch (source.endpoint.format) {
    case Endpoint::Format::database: extract_table(load); break;
    case Endpoint::Format::warehouse: extract_warehouse(load); break;
    default: extract_files(load, repeated.get());
  }
  if (step.has("fail_after")) throw ProcessError("broken off before it commits, as `fail_after` asks");
  if (load.has_news) {
    load.settle();
    return load.commit("load", load.enter());
  }
  if (repeats) throw ProcessError("its source no longer has the records of request {}", repeated->number);
  if (state.requests != step.transaction->get(source)->requests) step.transaction->put(source, state);
  step.commit("load", source.name, 0, "nothing new");
}

}  // namespace

void load(Run& run, const Object& datasource, const Process& statement) {
  named("load", datasource.name, [&] {
    if (datasource.extractor) return load_from_system(run, datasource, statement);
    recording_failure(run, datasource, {.mode = datasource.delta == DeltaKind::full ? "full" : "delta"},
                      [&] { load_and_commit(run, datasource, statement); });
    tell_source_warehouse(run, datasource);
  });
}

}  // namespace bwchain
