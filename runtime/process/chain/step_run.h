#pragma once

#include <semaphore>

#include "runtime/process/chain/step_log.h"
#include "runtime/process/shared_reporter.h"
#include "runtime/process/step.h"

namespace bwchain {

/// What the steps of a run, and of the runs that they call, have in common.
struct Crew {
  explicit Crew(Run& run);

  SharedReporter reporter;
  /// Each process uses all cores, so only so many work at once. Waiting takes no seat.
  std::counting_semaphore<> seats;
  /// The steps that run and do not wait for an event.
  std::atomic<int> busy = 0;
};

/// One pass of a chain's step. Its statements and decisions are numbered as actions, and the journal has how many are
/// done. A retry or a resumed run walks through them again, passes over those, and is told what they decided.
class StepRun {
 public:
  enum class Action {
    works,
    waits,
    /// Has an effect outside the warehouse, so that its end must outlast a power cut by itself.
    reaches_out,
  };

  StepRun(const Run& caller, Crew& crew, const Chain& chain, const ChainStep& step, StepRecord& record);

  /// With its retries. Leaves the outcome in the record, and throws if it has failed.
  void run();

  /// For the thread that watches over the run.
  void interrupt() { is_interrupted_ = true; }
  void interrupt_if_overdue();

  /// Does the action unless it is done.
  void once(std::string_view label, Action kind, const std::function<void()>& action);
  /// Works the value out, or gives the one that was.
  std::string decide(std::string_view label, const std::function<std::string()>& work_out);
  /// The present action is done exactly if this transaction commits.
  void end_action_with(Transaction& transaction);
  JournalWork ending_action() const;
  /// The present action goes on after this transaction. If it has to start again, `progress` gives it the note.
  void note_progress_with(Transaction& transaction, std::string_view note);
  std::optional<std::string> progress() const;
  /// The script has expected that the last action fails. It counts as done, and fails the same way on a later walk.
  void accept_failure(std::string_view message);

  /// Throws `Interrupted` where the step must not wait any longer.
  void stop_if_asked() const;

  const Chain& chain() const { return chain_; }
  const StepRecord& record() const { return record_; }
  /// For each statement that calls a chain, whether it is done or not.
  void count_call(const Chain& chain) { ++calls_[&chain]; }
  /// Tells the latest call of that chain from all others of the run, however its statement is mended.
  std::string call_of(const Chain& chain) const;

  Crew& crew;

 private:
  /// The journal stores these before a memory.
  enum class Memory : char { decision = '=', progress = '~', failure = '!' };

  void attempt();
  JournalWork remembering(Memory kind, std::string_view value) const;
  void end_action_as(Memory kind, std::string_view value);
  std::optional<std::string> recall(Memory kind) const;
  void pause_before_retry();
  bool is_done(std::string_view label);
  [[noreturn]] void refuse_changed_script() const;
  void end(RunStatus status, std::string_view message);

  const Chain& chain_;
  const ChainStep& step_;
  StepRecord& record_;
  Journal journal_;
  StepLog log_;
  Run run_;

  std::atomic<bool> is_interrupted_ = false;
  std::mutex deadline_mutex_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  bool is_overdue_ = false;

  /// Of the walk, which is behind the record's while it catches up.
  StepPosition position_;
  std::map<const Chain*, std::int64_t> calls_;
  bool is_skipped_ = false;
};

/// While it lives, the run's step, if any, does not count as busy.
class Idle {
 public:
  explicit Idle(const Run& run) : step_(run.chain_step) {
    if (step_) --step_->crew.busy;
  }
  Idle(const Idle&) = delete;
  Idle& operator=(const Idle&) = delete;
  ~Idle() {
    if (step_) ++step_->crew.busy;
  }

 private:
  StepRun* step_;
};

/// Whether it must start nothing more.
bool is_stopping(const Run& run);

/// Outside a chain, it just does it.
void once(Run& run, std::string_view label, const std::function<void()>& action,
          StepRun::Action kind = StepRun::Action::works);

}  // namespace bwchain
