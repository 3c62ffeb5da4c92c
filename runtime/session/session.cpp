#include "runtime/session/session.h"

#include <fmt/ranges.h>

#include "compiler/program/coverage.h"
#include "runtime/disk/upkeep.h"
#include "runtime/process/chain/timetable.h"
#include "runtime/process/chain/verbs.h"
#include "runtime/process/interpreter.h"
#include "runtime/process/status.h"
#include "runtime/process/trial.h"
#include "runtime/session/parts.h"

namespace bwchain {

Session::Session(const std::filesystem::path& script, SessionOptions options)
    : parts_(std::make_unique<Parts>(std::move(options))) {
  parts_->checker.check_file(script);
  parts_->refuse_mistakes();
}

Session::Session(std::string name, std::string text, SessionOptions options)
    : parts_(std::make_unique<Parts>(std::move(options))) {
  parts_->checker.check_text(std::move(name), std::filesystem::current_path(), std::move(text));
  parts_->refuse_mistakes();
}

Session::Session(SessionOptions options) : parts_(std::make_unique<Parts>(std::move(options))) {}

Session::~Session() = default;

const Program& Session::program() const { return parts_->program; }

const Diagnostics& Session::warnings() const { return parts_->warnings; }

std::optional<std::filesystem::path> Session::folder() const { return parts_->folder(); }

bool Session::changes_declarations() {
  return !changed_declarations(parts_->existing_on_disk(), parts_->program).empty();
}

void Session::with_run(Reporter& reporter, const std::function<void(Run&)>& work) {
  parts_->with_run(parts_->stores(), reporter, false, [&](Run& run) {
    parts_->follow(run);
    work(run);
  });
}

void Session::run(Reporter& reporter) {
  with_run(reporter, [&](Run& run) { run_processes(run, parts_->program.processes); });
}

void Session::run_chain(std::string_view name, Reporter& reporter) {
  const Chain& chain = parts_->chain_named(name);
  with_run(reporter, [&](Run& run) { bwchain::run_chain(run, chain); });
}

void Session::resume_chain(std::string_view name, Reporter& reporter) {
  const Chain& chain = parts_->chain_named(name);
  parts_->existing_on_disk();
  with_run(reporter, [&](Run& run) { bwchain::resume_chain(run, chain); });
}

void Session::raise(std::string_view event, Reporter& reporter) {
  parts_->with_run(parts_->existing_on_disk(), reporter, false, [&](Run& run) { raise_event(run, event); });
}

void Session::run_text(std::string name, std::string processes, Reporter& reporter) {
  const std::vector<Process> checked =
      parts_->checker.check_processes(std::move(name), std::move(processes), parts_->file_declarer());
  parts_->refuse_mistakes();
  with_run(reporter, [&](Run& run) { run_processes(run, checked); });
}

void Session::status(bool check, Reporter& reporter) {
  DiskWarehouse& warehouse = parts_->existing_on_disk();
  report_status(warehouse, parts_->program, reporter, parts_->workers);
  if (!check) return;
  const std::vector<std::string> damage = find_damage(warehouse, parts_->workers);
  if (!damage.empty()) throw ProcessError("{}", fmt::join(damage, "\n"));
  reporter.note("every file has been read, and none is damaged");
}

void Session::chain_status(Reporter& reporter) {
  parts_->with_run(parts_->existing_on_disk(), reporter, false, report_chains);
}

void Session::back_up(const std::filesystem::path& folder, Reporter& reporter) {
  const std::uintmax_t bytes = bwchain::back_up(parts_->existing_on_disk(), folder, parts_->workers);
  reporter.note(fmt::format("backup {}: {} copied and checked", folder.string(), size_text(bytes)));
}

void Session::close() { parts_->on_disk.reset(); }

void Session::note_places_in(Coverage& coverage) { coverage.add(parts_->program); }

void Session::run_test(const Test& test, Reporter& reporter, Trial& trial) {
  parts_->with_run(*warehouse_in_memory(), reporter, true, [&](Run& run) {
    run.trial = &trial;
    if (trial.threads) run.kernels.workers = Workers(*trial.threads, run.kernels.workers.interrupted());
    trial.now = run.kernels.now = trial.now.value_or(run.kernels.now);
    run_processes(run, test.body);
    if (trial.at_end) trial.at_end(run);
  });
}

}  // namespace bwchain
