#include "runtime/session/session.h"

#include <fmt/ranges.h>

#include "compiler/check/checker.h"
#include "compiler/check/mistakes.h"
#include "compiler/source/characters.h"
#include "runtime/disk/follow.h"
#include "runtime/disk/upkeep.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/interpreter.h"
#include "runtime/process/status.h"

namespace bwchain {

struct Session::Parts {
  explicit Parts(SessionOptions given) : options(std::move(given)), checker(program, diagnostics, options.parameters) {}

  void refuse_mistakes() {
    if (!diagnostics.empty()) throw ScriptError(std::exchange(diagnostics, {}));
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

  /// The warehouse, with every stored object as the script declares it.
  Warehouse& stores(Reporter& reporter) {
    const std::optional<std::filesystem::path> place = folder();
    if (!place) return *in_memory;
    if (!on_disk) on_disk.emplace(*place, memory_limit());
    on_disk->waiting = [this, &reporter, told = std::string()](const std::string& object,
                                                               const std::string& holder) mutable {
      workers.stop_if_interrupted();
      const std::string line = fmt::format("waiting for {}, which is writing {}", holder, object);
      if (std::exchange(told, line) != line) reporter.warning(line);
    };
    follow_declarations(*on_disk, program, [&](const std::string& line) { reporter.warning(line); });
    return *on_disk;
  }

  void run(std::span<const Process> processes, Reporter& reporter) {
    run(processes, stores(reporter), reporter, false);
  }

  void run(std::span<const Process> processes, Warehouse& stores, Reporter& reporter, bool is_test) {
    Run run{
        .program = program,
        .warehouse = stores,
        .reporter = reporter,
        .kernels = {.jit = jit, .workers = workers, .warn = [&](const std::string& text) { reporter.warning(text); }},
        .is_test = is_test,
        .folder = is_test ? std::nullopt : folder(),
        .check_selection = [this](const std::string& selection, const Schema& schema) {
          const std::scoped_lock lock(checker_mutex);
          return checker.check_selection(selection, schema);
        }};
    if (options.today) run.clock.move_to(*options.today);
    run_processes(run, processes);
  }

  SessionOptions options;
  const std::atomic<bool> never = false;
  const Workers workers{options.threads, options.interrupted ? *options.interrupted : never};
  Program program;
  Diagnostics diagnostics;
  Checker checker;
  std::mutex checker_mutex;
  Jit jit;
  std::unique_ptr<Warehouse> in_memory = warehouse_in_memory();
  std::optional<DiskWarehouse> on_disk;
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

void Session::run(Reporter& reporter) { parts_->run(parts_->program.processes, reporter); }

void Session::run_chain(std::string_view name, Reporter& reporter) {
  std::vector<std::string> known;
  for (const Chain& chain : parts_->program.chains) {
    if (chain.name == lower_case(name)) return parts_->run(chain.body, reporter);
    known.push_back(chain.name);
  }
  parts_->diagnostics.report({}, mistakes::unknown_object, "chain", name).suggest(name, known);
  parts_->refuse_mistakes();
}

void Session::run_text(std::string name, std::string processes, Reporter& reporter) {
  const std::vector<Process> checked = parts_->checker.check_processes(std::move(name), std::move(processes));
  parts_->refuse_mistakes();
  parts_->run(checked, reporter);
}

void Session::status(bool check, Reporter& reporter) {
  DiskWarehouse& warehouse = parts_->existing_on_disk();
  report_status(warehouse, parts_->program, reporter, parts_->workers);
  if (!check) return;
  const std::vector<std::string> damage = find_damage(warehouse, parts_->workers);
  if (!damage.empty()) throw ProcessError("{}", fmt::join(damage, "\n"));
  reporter.note("every file has been read, and none is damaged");
}

void Session::back_up(const std::filesystem::path& folder, Reporter& reporter) {
  const std::uintmax_t bytes = bwchain::back_up(parts_->existing_on_disk(), folder, parts_->workers);
  reporter.note(fmt::format("backup {}: {} copied and checked", folder.string(), size_text(bytes)));
}

void Session::close() { parts_->on_disk.reset(); }

void Session::run_test(const Test& test, Reporter& reporter) {
  parts_->run(test.body, *warehouse_in_memory(), reporter, true);
}

}  // namespace bwchain
