#include "runtime/process/chain/step_run.h"

#include <absl/cleanup/cleanup.h>

#include <thread>

#include "runtime/process/interpreter.h"
#include "runtime/process/verbs.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// No retry can mend it, and no `expect error` catches it.
struct ChangedScript : ExpectationError {
  using ExpectationError::ExpectationError;
};

}  // namespace

Crew::Crew(Run& run) : reporter(run.reporter), seats(std::max(4U, run.kernels.workers.count())) {}

StepRun::StepRun(const Run& caller, Crew& crew, const Chain& chain, const ChainStep& step, StepRecord& record)
    : crew(crew),
      chain_(chain),
      step_(step),
      record_(record),
      journal_(caller.warehouse),
      log_(journal_, record, caller.clock, crew.reporter),
      run_{.program = caller.program,
           .warehouse = caller.warehouse,
           .reporter = log_,
           .kernels = KernelEnvironment{.jit = caller.kernels.jit,
                                        .workers = {caller.kernels.workers.count(), is_interrupted_},
                                        .now = caller.kernels.now,
                                        .today = caller.kernels.today,
                                        .warn = [this](const std::string& text) { log_.warning(text); }},
           .clock = caller.clock,
           .is_test = caller.is_test,
           .folder = caller.folder,
           .check_selection = caller.check_selection,
           .read_virtual = caller.read_virtual,
           .winds_down = caller.winds_down,
           .chain_step = this,
           .given_parameters = caller.given_parameters,
           .trial = caller.trial} {}

void StepRun::run() {
  const bool has_only_skipped = record_.passes == 0 || record_.status == RunStatus::skipped;
  record_.status = RunStatus::running;
  record_.started = run_.clock.now();
  record_.ended = Timestamp::initial;
  for (std::int64_t retries_left = step_.retries;; --retries_left) {
    try {
      if (retries_left < step_.retries) pause_before_retry();
      attempt();
      break;
    } catch (const std::exception& error) {
      const bool may_retry = dynamic_cast<const ProcessError*>(&error) && !dynamic_cast<const ChangedScript*>(&error);
      if (!may_retry || retries_left == 0) {
        log_.error(error.what());
        end(RunStatus::red, error.what());
        throw;
      }
      record_.message = fit_for_journal(error.what());
      journal_.put(record_);
      log_.warning(fmt::format("step {} of {} has {} left after: {}", step_.name, chain_.name,
                               retries_left == 1 ? "1 retry" : grouped(retries_left) + " retries", error.what()));
    }
  }
  ++record_.passes;
  record_.position = {};
  record_.statement.clear();
  end(is_skipped_ && has_only_skipped ? RunStatus::skipped : RunStatus::green, "");
}

void StepRun::end(RunStatus status, std::string_view message) {
  record_.status = status;
  record_.message = fit_for_journal(message);
  record_.ended = run_.clock.now();
  journal_.put(record_);
}

void StepRun::attempt() {
  ++record_.attempts;
  journal_.put(record_);
  position_ = {};
  calls_.clear();
  // Gives whether the last deadline has passed.
  const auto set_deadline = [&](std::optional<steady_clock::time_point> deadline) {
    const std::scoped_lock lock(deadline_mutex_);
    deadline_ = deadline;
    if (is_overdue_) is_interrupted_ = false;
    return std::exchange(is_overdue_, false);
  };
  if (step_.timeout)
    set_deadline(steady_clock::now() + std::min<std::chrono::microseconds>(*step_.timeout, 24h * 36'500));
  try {
    is_skipped_ = step_.when && !holds(run_, *step_.when);
    if (!is_skipped_) run_processes(run_, step_.body);
    if (position_.done < record_.position.done) refuse_changed_script();
  } catch (...) {
    if (!set_deadline(std::nullopt)) throw;
    throw ProcessError("`{}` has run past the step's timeout of {} s", record_.statement, in_seconds(*step_.timeout));
  }
  set_deadline(std::nullopt);
}

void StepRun::interrupt_if_overdue() {
  const std::scoped_lock lock(deadline_mutex_);
  if (!deadline_ || steady_clock::now() < *deadline_ || is_interrupted_) return;
  is_overdue_ = true;
  is_interrupted_ = true;
}

void StepRun::stop_if_asked() const {
  if (is_stopping(run_)) throw Interrupted();
}

void StepRun::pause_before_retry() {
  const steady_clock::time_point start = steady_clock::now();
  while (!run_.is_test && duration_cast<std::chrono::microseconds>(steady_clock::now() - start) < step_.retry_wait) {
    stop_if_asked();
    std::this_thread::sleep_for(10ms);
  }
}

void StepRun::refuse_changed_script() const {
  throw ChangedScript(
      "{}: what the step has done before `{}` is no longer what the script says, so it cannot go on there. That "
      "includes the earlier rounds of a loop and parts of a `refresh`. Change it back, or run the chain anew",
      step_.span.place(), record_.statement);
}

/// Walks on to the next action.
bool StepRun::is_done(std::string_view label) {
  position_ = {position_.done + 1, key_hash(fmt::format("{} {}", position_.trail, label))};
  if (position_.done == record_.position.done && position_.trail != record_.position.trail) refuse_changed_script();
  if (position_.done <= record_.position.done) {
    if (const std::optional<std::string> failure = recall(Memory::failure)) throw ProcessError("{}", *failure);
    return true;
  }
  record_.statement = fit_for_journal(label.substr(0, label.find('\n')));
  stop_if_asked();
  return false;
}

void StepRun::once(std::string_view label, Action kind, const std::function<void()>& action) {
  if (is_done(label)) return;
  journal_.put(record_);
  const bool takes_seat = kind == Action::works;
  while (takes_seat && !crew.seats.try_acquire_for(10ms)) stop_if_asked();
  const absl::Cleanup rise = [&] { crew.seats.release(takes_seat ? 1 : 0); };
  action();
  record_.position = position_;
  run_.warehouse.use_journal(kind == Action::reaches_out ? Warehouse::Journaling::synced : Warehouse::Journaling::write,
                             ending_action());
}

std::string StepRun::decide(std::string_view label, const std::function<std::string()>& work_out) {
  if (is_done(label)) {
    std::optional<std::string> value = recall(Memory::decision);
    if (!value) refuse_changed_script();
    return *std::move(value);
  }
  std::string value = work_out();
  end_action_as(Memory::decision, value);
  return value;
}

JournalWork StepRun::ending_action() const { return Journal::moving(record_, position_); }

void StepRun::end_action_with(Transaction& transaction) { transaction.alongside(ending_action()); }

void StepRun::note_progress_with(Transaction& transaction, std::string_view note) {
  transaction.alongside(remembering(Memory::progress, note));
}

std::optional<std::string> StepRun::progress() const { return recall(Memory::progress); }

void StepRun::accept_failure(std::string_view message) {
  if (position_.done > record_.position.done) end_action_as(Memory::failure, message);
}

JournalWork StepRun::remembering(Memory kind, std::string_view value) const {
  return Journal::remembering(record_, position_, std::to_underlying(kind) + std::string(value));
}

void StepRun::end_action_as(Memory kind, std::string_view value) {
  run_.warehouse.use_journal(Warehouse::Journaling::write, [&](Database& journal) {
    remembering(kind, value)(journal);
    ending_action()(journal);
  });
  record_.position = position_;
}

std::optional<std::string> StepRun::recall(Memory kind) const {
  const std::optional<std::string> memory = journal_.recall(record_, position_);
  return memory && memory->starts_with(std::to_underlying(kind)) ? std::optional(memory->substr(1)) : std::nullopt;
}

std::string StepRun::call_of(const Chain& chain) const {
  return fmt::format("{} {}.{} {}", step_.name, record_.passes, calls_.at(&chain), chain.name);
}

bool is_stopping(const Run& run) { return run.kernels.workers.interrupted() || (run.winds_down && *run.winds_down); }

void once(Run& run, std::string_view label, const std::function<void()>& action, StepRun::Action kind) {
  run.chain_step ? run.chain_step->once(label, kind, action) : action();
}

}  // namespace bwchain
