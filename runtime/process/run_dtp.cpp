#include <fmt/ranges.h>

#include "runtime/process/chain/step_run.h"
#include "runtime/process/dispatch.h"
#include "runtime/process/dtp_run.h"
#include "runtime/process/verbs.h"
#include "runtime/store/record_log.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

void show_steps(Step& step, const DtpRun& dtp_run, bool as_results) {
  Reporter& reporter = step.run.reporter;
  for (const Transferred::KeptStep& kept : dtp_run.totals.steps) {
    RecordLog rows;
    rows.add(0, kept.rows);
    const std::string heading = fmt::format("after {}: {}", kept.name, counted(rows.row_count(), "row"));
    if (as_results) {
      reporter.note(heading);
      reporter.result(*kept.schema, rows, step.workers());
    } else {
      reporter.note(heading + "\n" + table_excerpt(*kept.schema, rows, step.workers()));
    }
  }
}

void simulate(Run& run, const Dtp& dtp, const Arguments& options, bool takes_errors) {
  Step step(run, options, {});
  const auto writes = std::make_unique<ScratchTransaction>(*step.transaction);
  ObjectState state = *step.transaction->get(*dtp.target);
  DtpRun dtp_run(step, dtp, state, *writes);
  dtp_run.keeps_steps = true;
  dtp_run.errors = Dtp::Errors::stack;
  dtp_run.most_faults = std::numeric_limits<std::size_t>::max();
  dtp_run.fail_after = step.number("fail_after");
  takes_errors ? dtp_run.take_errors() : dtp_run.take_source();
  show_steps(step, dtp_run, true);
  if (dtp_run.totals.faulty + dtp_run.totals.held_back > 0) {
    const Table& stack = dtp.tables.at(Table::Facet::errors);
    run.reporter.note("faulty or held back:");
    run.reporter.result(stack.schema, *open_stored(stack, state), step.workers());
  }
  for (const std::string& warning : dtp_run.totals.warnings.shown()) run.reporter.warning(warning);
  step.log("simulate", dtp.name, dtp_run.totals.written, dtp_run.summary());
}

void report_faults(Reporter& reporter, const Dtp& dtp, const DtpRun& dtp_run) {
  const Transferred& totals = dtp_run.totals;
  for (const std::string& warning : totals.warnings.shown()) reporter.warning(warning);
  if (dtp_run.dropped_errors > 0) {
    reporter.warning(fmt::format("{}: the complete load drops {} from the error stack", dtp.name,
                                 counted(dtp_run.dropped_errors, "record")));
  }
  if (totals.faulty + totals.held_back == 0) return;
  reporter.warning(fmt::format("{0}: {1} faulty and {2} held back; see {0}.errors{3}{4}", dtp.name,
                               counted(totals.faulty, "record"), grouped(totals.held_back),
                               totals.first_fault.empty() ? "" : ". The first is ", totals.first_fault));
}

/// In a chain, a run that has committed may still be held, or not yet sent. It is finished then, and not made again.
/// Says whether there is such a run that has not been rolled back.
bool takes_up_earlier_run(const Run& run, const Dtp& dtp, const ObjectState& state, DtpRun& dtp_run) {
  const std::optional<std::string> first = run.chain_step ? run.chain_step->progress() : std::nullopt;
  if (!first) return false;
  bool is_there = false;
  for (const auto& request : state.requests) {
    if (request->dtp != dtp.name || request->number < std::stoll(*first)) continue;
    is_there |= request->status != Request::Status::red;
    dtp_run.is_held |= request->status == Request::Status::held;
  }
  return is_there;
}

/// Says whether a request is held.
bool run_and_commit(Run& run, const Dtp& dtp, const Arguments& options, bool takes_errors, Dispatch& dispatch) {
  const Object& target = *dtp.target;
  Step step(run, options, {&target});
  ObjectState state = *step.transaction->get(target);
  DtpRun dtp_run(step, dtp, state, *step.transaction);
  dtp_run.fail_after = step.number("fail_after");
  dtp_run.is_forced = step.flag("force");
  const bool is_taken_up = takes_up_earlier_run(run, dtp, state, dtp_run);
  if (!is_taken_up) takes_errors ? dtp_run.take_errors() : dtp_run.take_source();
  if (target.is_keyed() && !target.waits_for_activation())
    activator(step, target, state, *step.transaction).activate_waiting();
  if (dtp_run.fail_after) throw ProcessError("broken off before it commits, as `fail_after` asks");

  std::string summary = is_taken_up ? "its request is already there" : dtp_run.summary();
  if (!dtp_run.requests.empty()) {
    summary += fmt::format(", request {}", fmt::join(dtp_run.requests, ", "));
    step.transaction->put(target, state);
  }
  show_steps(step, dtp_run, false);
  dispatch.stage(step, state);
  step.has_more_to_do |= dtp_run.is_held;
  if (run.chain_step && step.has_more_to_do && !dtp_run.requests.empty())
    run.chain_step->note_progress_with(*step.transaction, std::to_string(dtp_run.requests.front()));
  step.commit("run", dtp.name, dtp_run.totals.written, summary);
  dispatch.publish();
  report_faults(run.reporter, dtp, dtp_run);
  return dtp_run.is_held;
}

}  // namespace

void run_dtp(Run& run, const Dtp& dtp, const Arguments& options) {
  named("run", dtp.name, [&] {
    const bool takes_errors = options.contains("mode");
    if (options.contains("simulate") && Step(run, options, {}).flag("simulate"))
      return simulate(run, dtp, options, takes_errors);
    bool is_held = false;
    Dispatch dispatch(*dtp.target);
    recording_failure(run, *dtp.target,
                      {.mode = takes_errors ? "errors"
                               : dtp.full   ? "full"
                                            : "delta",
                       .dtp = dtp.name},
                      [&] { is_held = run_and_commit(run, dtp, options, takes_errors, dispatch); });
    dispatch.confirm(run);
    if (is_held) {
      throw ProcessError("its request has faulty records and is held; the valid ones stay unseen until `release {}`",
                         dtp.target->name);
    }
  });
}

}  // namespace bwchain
