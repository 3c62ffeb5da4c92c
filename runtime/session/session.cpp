#include "runtime/session/session.h"

#include <fmt/ranges.h>

#include <thread>

#include "compiler/check/checker.h"
#include "compiler/check/mistakes.h"
#include "compiler/program/coverage.h"
#include "compiler/source/characters.h"
#include "runtime/disk/follow.h"
#include "runtime/disk/upkeep.h"
#include "runtime/process/chain/timetable.h"
#include "runtime/process/chain/verbs.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/interpreter.h"
#include "runtime/process/recompute.h"
#include "runtime/process/status.h"
#include "runtime/process/trial.h"

namespace bwchain {

struct Session::Parts {
  explicit Parts(SessionOptions given) : options(std::move(given)), checker(program, diagnostics, options.parameters) {}

  void refuse_mistakes() {
    const Diagnostics found = std::exchange(diagnostics, {});
    if (found.has_errors()) throw ScriptError(found);
    if (!found.empty()) warnings = found;
  }

  std::optional<std::filesystem::path> folder() const {
    if (options.warehouse == ":memory:") return std::nullopt;
    return options.warehouse ? options.warehouse : program.warehouse.transform(shown);
  }

  DiskWarehouse& existing_on_disk() {
    const std::optional<std::filesystem::path> place = folder();
    if (!place)
      throw ProcessError(
          "the warehouse is in memory; name a folder with `warehouse \"dir\"` in the script, or with --warehouse");
    if (!DiskWarehouse::exists(*place) && !std::filesystem::exists(*place / "segments"))
      throw ProcessError("there is no warehouse in {}", place->string());
    return on_disk ? *on_disk : on_disk.emplace(*place, memory_limit());
  }

  Warehouse& stores() {
    const std::optional<std::filesystem::path> place = folder();
    if (!place) return *in_memory;
    const std::scoped_lock lock(opening);
    return on_disk ? *on_disk : on_disk.emplace(*place, memory_limit());
  }

  void with_run(Warehouse& stores, Reporter& reporter, bool is_test, const std::function<void(Run&)>& work) {
    Clock clock;
    if (options.today) clock.move_to(*options.today);
    Run run{.program = program,
            .warehouse = stores,
            .reporter = reporter,
            .kernels =
                KernelEnvironment{
                    .jit = jit, .workers = workers, .warn = [&](const std::string& text) { reporter.warning(text); }},
            .clock = clock,
            .is_test = is_test,
            .folder = is_test ? std::nullopt : folder(),
            .check_selection =
                [this](const std::string& selection, const Schema& schema) {
                  const std::scoped_lock lock(checker_mutex);
                  return checker.check_selection(selection, schema);
                },
            .read_virtual = read_virtual,
            .winds_down = options.winds_down,
            .given_parameters = &options.parameters};
    read_clock(run);
    work(run);
  }

  /// Makes every stored object what the script declares.
  void follow(Run& run) {
    const std::scoped_lock lock(opening);
    if (!on_disk || followed_objects == program.objects.size()) return;
    if (!options.is_server) leave_changes_to_server();
    follow_declarations(*on_disk, program, waiting_for_lock(run),
                        [&](const std::string& line) { run.reporter.warning(line); });
    followed_objects = program.objects.size();
  }

  void leave_changes_to_server() {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 3s;
    while (on_disk->is_locked(std::string(server_lock))) {
      const std::vector<const Object*> changed = changed_declarations(*on_disk, program);
      if (changed.empty()) return;
      if (std::chrono::steady_clock::now() > deadline) {
        throw ProcessError(
            "the warehouse is being served with another declaration of {}. Wait until the server has taken up the "
            "change, or stop it",
            changed.front()->name);
      }
      workers.stop_if_interrupted();
      std::this_thread::sleep_for(100ms);
    }
  }

  const Chain& chain_named(std::string_view name) {
    std::vector<std::string> known;
    for (const Chain& chain : program.chains) {
      if (chain.name == lower_case(name)) return chain;
      known.push_back(chain.name);
    }
    Diagnostics unknown;
    unknown.report({}, mistakes::unknown_object, "chain", name).suggest(name, known);
    throw ScriptError(unknown);
  }

  SessionOptions options;
  const std::atomic<bool> never = false;
  const Workers workers{options.threads, options.interrupted ? *options.interrupted : never};
  Program program;
  Diagnostics diagnostics;
  Diagnostics warnings;
  Checker checker;
  std::mutex checker_mutex;
  Jit jit;
  std::unique_ptr<Warehouse> in_memory = warehouse_in_memory();
  std::mutex opening;
  std::optional<DiskWarehouse> on_disk;
  std::size_t followed_objects = 0;
};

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
  const std::vector<Process> checked = parts_->checker.check_processes(std::move(name), std::move(processes));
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
