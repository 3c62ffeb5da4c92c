#include <thread>

#include "compiler/source/characters.h"
#include "runtime/chain/marks.h"
#include "runtime/process/chain/step_run.h"
#include "runtime/process/chain/verbs.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

/// A resumed run neither does this again nor misses it.
void write_as_action(Run& run, const JournalWork& work) {
  run.warehouse.use_journal(Warehouse::Journaling::synced, [&](Database& journal) {
    work(journal);
    if (run.chain_step) run.chain_step->ending_action()(journal);
  });
}

void require_name(std::string_view event) {
  constexpr std::size_t longest = 200;
  if (event.empty() || event.size() > longest) throw ProcessError("the name of an event has 1 to {} bytes", longest);
}

}  // namespace

void raise_event(Run& run, std::string_view event) {
  require_name(event);
  write_as_action(run, raising(event));
  run.reporter.process_ended({"raise", std::string(event), 0, 0, "raised"});
}

void await_event(Run& run, std::string_view event) {
  using namespace std::chrono_literals;
  require_name(event);
  const auto began = std::chrono::steady_clock::now();
  StepRun* const step = run.chain_step;
  const std::string mark = fmt::format("await {} in {} {}", lower_case(event), step ? step->chain().name : "",
                                       step ? step->record().step : "");
  const std::string taken = read_mark(run.warehouse, mark);

  const Idle waiting(run);
  // A warehouse in memory has only this run to raise it. Another waiter may need a moment to wake.
  constexpr int patience = 10;
  for (int idle_looks = 0;; std::this_thread::sleep_for(20ms)) {
    idle_looks = run.folder || (step && step->crew.busy > 0) ? 0 : idle_looks + 1;
    const std::int64_t count = event_count(run.warehouse, event);
    if (count > 0 && std::to_string(count) != taken) {
      write_as_action(run, writing({mark, std::to_string(count)}));
      break;
    }
    if (idle_looks > patience)
      throw ProcessError("await {}: nothing is left that could raise it, since the warehouse is in memory", event);
    step ? step->stop_if_asked() : run.kernels.workers.stop_if_interrupted();
  }
  run.reporter.process_ended({"await", std::string(event), 0, seconds_since(began), "it has come"});
}

}  // namespace bwchain
