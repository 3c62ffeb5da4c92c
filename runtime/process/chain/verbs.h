#pragma once

#include "runtime/chain/journal.h"
#include "runtime/process/step.h"

/// Chains, and the processes that are made for them.
namespace bwchain {

struct ChainStart {
  std::string trigger = "by hand";
  /// Written together with the run, or instead of it if it is skipped.
  std::vector<JournalWork> alongside;
  /// Is told the run's number before its first step starts.
  std::function<void(std::int64_t run)> started;
};

/// These wait for a run of the chain that is under way or, with `overlap = skip`, do nothing. A red run throws
/// `ProcessError`, and one that is stopped `Interrupted`.
void run_chain(Run& run, const Chain& chain, const ChainStart& start = {});
/// Goes on with the chain's newest run, if that is red.
void resume_chain(Run& run, const Chain& chain, const ChainStart& start = {});

void exec(Run& run, const Process& statement);
void raise_event(Run& run, std::string_view event);
void await_event(Run& run, std::string_view event);

}  // namespace bwchain
