#include "runtime/session/session.h"

#include "compiler/check/checker.h"
#include "compiler/check/mistakes.h"
#include "compiler/source/characters.h"
#include "runtime/process/interpreter.h"

namespace bwchain {

struct Session::Parts {
  explicit Parts(SessionOptions given) : options(std::move(given)), checker(program, diagnostics, options.parameters) {}

  void refuse_mistakes() {
    if (!diagnostics.empty()) throw ScriptError(std::exchange(diagnostics, {}));
  }

  void run(std::span<const Process> processes, Warehouse& stores, Reporter& reporter, bool is_test) {
    static const std::atomic<bool> never = false;
    const Workers workers(options.threads, options.interrupted ? *options.interrupted : never);
    Run run{
        .program = program,
        .warehouse = stores,
        .reporter = reporter,
        .kernels = {.jit = jit, .workers = workers, .warn = [&](const std::string& text) { reporter.warning(text); }},
        .is_test = is_test,
        .check_selection = [this](const std::string& selection, const Schema& schema) {
          const std::scoped_lock lock(checker_mutex);
          return checker.check_selection(selection, schema);
        }};
    if (options.today) run.clock.move_to(*options.today);
    run_processes(run, processes);
  }

  SessionOptions options;
  Program program;
  Diagnostics diagnostics;
  Checker checker;
  std::mutex checker_mutex;
  Jit jit;
  std::unique_ptr<Warehouse> warehouse = warehouse_in_memory();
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

void Session::run(Reporter& reporter) { parts_->run(parts_->program.processes, *parts_->warehouse, reporter, false); }

void Session::run_chain(std::string_view name, Reporter& reporter) {
  std::vector<std::string> known;
  for (const Chain& chain : parts_->program.chains) {
    if (chain.name == lower_case(name)) return parts_->run(chain.body, *parts_->warehouse, reporter, false);
    known.push_back(chain.name);
  }
  parts_->diagnostics.report({}, mistakes::unknown_object, "chain", name).suggest(name, known);
  parts_->refuse_mistakes();
}

void Session::run_text(std::string name, std::string processes, Reporter& reporter) {
  const std::vector<Process> checked = parts_->checker.check_processes(std::move(name), std::move(processes));
  parts_->refuse_mistakes();
  parts_->run(checked, *parts_->warehouse, reporter, false);
}

void Session::run_test(const Test& test, Reporter& reporter) {
  parts_->run(test.body, *warehouse_in_memory(), reporter, true);
}

}  // namespace bwchain
