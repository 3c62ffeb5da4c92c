#include "runtime/session/parts.h"

#include <thread>

#include "compiler/check/mistakes.h"
#include "compiler/source/characters.h"
#include "runtime/process/chain/timetable.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/recompute.h"

namespace bwchain {

void Session::Parts::refuse_mistakes() {
  const Diagnostics found = std::exchange(diagnostics, {});
  if (found.has_errors()) throw ScriptError(found);
  if (!found.empty()) warnings = found;
}

std::optional<std::filesystem::path> Session::Parts::folder() const {
  if (options.warehouse == ":memory:") return std::nullopt;
  return options.warehouse ? options.warehouse : program.warehouse.transform(shown);
}

DiskWarehouse& Session::Parts::existing_on_disk() {
  const std::optional<std::filesystem::path> place = folder();
  if (!place)
    throw ProcessError(
        "the warehouse is in memory; name a folder with `warehouse \"dir\"` in the script, or with --warehouse");
  if (!DiskWarehouse::exists(*place) && !std::filesystem::exists(*place / "segments"))
    throw ProcessError("there is no warehouse in {}", place->string());
  return on_disk ? *on_disk : on_disk.emplace(*place, memory_limit());
}

Warehouse& Session::Parts::stores() {
  const std::optional<std::filesystem::path> place = folder();
  if (!place) return *in_memory;
  const std::scoped_lock lock(opening);
  return on_disk ? *on_disk : on_disk.emplace(*place, memory_limit());
}

void Session::Parts::with_run(Warehouse& stores, Reporter& reporter, bool is_test,
                              const std::function<void(Run&)>& work) {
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

void Session::Parts::follow(Run& run) {
  const std::scoped_lock lock(opening);
  if (!on_disk || followed_objects == program.objects.size()) return;
  if (!options.is_server) leave_changes_to_server();
  follow_declarations(*on_disk, program, waiting_for_lock(run),
                      [&](const std::string& line) { run.reporter.warning(line); });
  followed_objects = program.objects.size();
}

void Session::Parts::leave_changes_to_server() {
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

const Chain& Session::Parts::chain_named(std::string_view name) {
  std::vector<std::string> known;
  for (const Chain& chain : program.chains) {
    if (chain.name == lower_case(name)) return chain;
    known.push_back(chain.name);
  }
  Diagnostics unknown;
  unknown.report({}, mistakes::unknown_object, "chain", name).suggest(name, known);
  throw ScriptError(unknown);
}

DeclareFile Session::Parts::file_declarer() {
  return [this](const Endpoint& source) { return file_declarations.declare(source, workers); };
}

}  // namespace bwchain
