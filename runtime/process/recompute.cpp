#include "runtime/process/recompute.h"

#include "runtime/process/dtp_run.h"
#include "runtime/process/load/direct_access.h"
#include "runtime/process/verbs.h"
#include "runtime/store/record_log.h"

namespace bwchain {

ObjectState recompute(Step& step, const Object& object) {
  const auto writes = std::make_unique<ScratchTransaction>(*step.transaction);
  ObjectState state;
  for (const Dtp* dtp : object.incoming) {
    DtpRun dtp_run(step, *dtp, state, *writes);
    dtp_run.keeps_steps = false;
    dtp_run.is_forced = true;
    dtp_run.reads_application_tables = object.is_stored();
    dtp_run.replays_loads = object.kind == ObjectKind::cube;
    if (dtp->errors != Dtp::Errors::abort) {
      dtp_run.errors = Dtp::Errors::stack;
      dtp_run.most_faults = std::numeric_limits<std::size_t>::max();
    }
    named("run", dtp->name, [&] { dtp_run.take_source(); });
  }
  if (object.is_keyed() || object.writers) activator(step, object, state, *writes).activate_waiting();
  return state;
}

std::shared_ptr<const ReadableTable> read_virtual(Step& step, const Object& provider) {
  if (provider.endpoint.is_file()) return read_directly(step, provider);
  const ObjectState state = recompute(step, provider);
  if (provider.writers) return std::make_shared<KeyedReader>(state.active);
  const auto records = std::make_shared<RecordLog>();
  for (const auto& request : state.requests) records->add(*request);
  return records;
}

}  // namespace bwchain
