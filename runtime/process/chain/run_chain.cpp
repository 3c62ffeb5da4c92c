#include <fmt/ranges.h>

#include <condition_variable>
#include <ranges>
#include <thread>

#include "runtime/chain/marks.h"
#include "runtime/chain/plan.h"
#include "runtime/process/chain/step_run.h"
#include "runtime/process/chain/verbs.h"
#include "runtime/process/verbs.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

struct Overlap : std::exception {};

/// Runs the steps that a plan says are due, each on a thread of its own.
class ChainRun {
 public:
  /// A record with a number is resumed.
  ChainRun(const Run& caller, Crew& crew, const Chain& chain, RunRecord record)
      : run_(caller), crew_(crew), chain_(chain), journal_(caller.warehouse), record_(std::move(record)) {
    run_.kernels.now = record_.now;
    run_.kernels.today = record_.today;
    std::map<std::string, StepRecord> earlier;
    if (record_.number != 0) {
      for (StepRecord& step : journal_.steps(record_)) earlier[step.step] = std::move(step);
      ++record_.resumes;
    }
    for (const ChainStep& step : chain.steps) {
      StepRecord& own = steps_.emplace_back(std::move(earlier[step.name]));
      own.step = step.name;
      if (own.status != RunStatus::green && own.status != RunStatus::skipped) own.status = RunStatus::waiting;
      own.message.clear();
    }
  }

  /// Gives the number of the run if it is green, and throws otherwise.
  std::int64_t run(const ChainStart& start) {
    record_.status = RunStatus::running;
    record_.ended = Timestamp::initial;
    record_.is_cut_off = false;
    record_.message.clear();
    journal_.start(record_, steps_, start.alongside);
    if (start.started) start.started(record_.number);
    run_steps();
    end();
    return record_.number;
  }

 private:
  struct Running {
    Running(ChainRun& run, std::size_t step)
        : work(run.run_, run.crew_, run.chain_, run.chain_.steps[step], run.steps_[step]) {}
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { work.interrupt(); }

    StepRun work;
    std::exception_ptr failure;
    std::jthread thread;
  };

  void run_steps() {
    std::vector<std::int64_t> passes(steps_.size());
    std::ranges::transform(steps_, passes.begin(), &StepRecord::passes);
    Plan plan(chain_, passes);
    std::map<std::size_t, Running> running;
    for (std::size_t just_ended = 0;;) {
      for (const std::size_t step : plan.take_due()) {
        record_.is_cut_off |= is_stopping(run_);
        if (!record_.is_cut_off) launch(step, running.try_emplace(step, *this, step).first->second);
      }
      // Those that have ended count as busy until their successors do.
      crew_.busy -= static_cast<int>(just_ended);
      if (running.empty()) return;
      const std::vector<std::size_t> ended = wait_a_moment();
      just_ended = ended.size();
      for (const std::size_t step : ended) {
        const std::exception_ptr failure = running.at(step).failure;
        running.erase(step);
        if (!failure || is_real(step, failure)) plan.end(step, !failure);
      }
      if (!is_time_to_look()) continue;
      for (auto& [step, own] : running)
        run_.kernels.workers.interrupted() ? own.work.interrupt() : own.work.interrupt_if_overdue();
    }
  }

  void launch(std::size_t step, Running& own) {
    ++crew_.busy;
    own.thread = std::jthread([this, step, &own] {
      try {
        own.work.run();
      } catch (...) {
        own.failure = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      ended_.push_back(step);
      has_ended_.notify_one();
    });
  }

  static constexpr std::chrono::milliseconds moment{10};

  std::vector<std::size_t> wait_a_moment() {
    std::unique_lock lock(mutex_);
    has_ended_.wait_for(lock, moment, [&] { return !ended_.empty(); });
    return std::exchange(ended_, {});
  }

  bool is_time_to_look() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + moment;
    return true;
  }

  /// Notes a step's exception, and says whether it has failed rather than been stopped.
  bool is_real(std::size_t step, const std::exception_ptr& failure) {
    try {
      std::rethrow_exception(failure);
    } catch (const Interrupted&) {
      record_.is_cut_off = true;
      return false;
    } catch (const std::exception& error) {
      failures_[step] = error.what();
      has_unmet_expectation_ |= dynamic_cast<const ExpectationError*>(&error) != nullptr;
      if (chain_.is_bare || !dynamic_cast<const ProcessError*>(&error)) passed_on_ = failure;
      return true;
    }
  }

  void end() {
    std::vector<JournalWork> events;
    std::string message;
    for (const auto& [step, cause] : failures_)
      message += fmt::format("{}step {} has failed: {}", message.empty() ? "" : "\n", chain_.steps[step].name, cause);
    record_.status = failures_.empty() && !record_.is_cut_off ? RunStatus::green : RunStatus::red;
    if (record_.status == RunStatus::green) events.push_back(raising(event_after(chain_.name)));
    record_.message = fit_for_journal(record_.is_cut_off && message.empty() ? "it has been stopped" : message);
    record_.ended = run_.clock.now();
    journal_.end(record_, events);

    if (record_.is_cut_off && !message.empty()) crew_.reporter.warning(message);
    if (record_.is_cut_off) throw Interrupted();
    if (passed_on_) std::rethrow_exception(passed_on_);
    if (failures_.empty()) return;
    const bool can_be_resumed = run_.folder && record_.parent == 0;
    message = fmt::format("run {} of {} is red: {}{}", record_.number, chain_.name, message,
                          can_be_resumed ? "\nonce the cause is mended, `bwchain resume` goes on from there" : "");
    if (has_unmet_expectation_) throw ExpectationError("{}", message);
    throw ProcessError("{}", message);
  }

  Run run_;
  Crew& crew_;
  const Chain& chain_;
  Journal journal_;
  RunRecord record_;
  std::vector<StepRecord> steps_;
  std::map<std::size_t, std::string> failures_;
  std::exception_ptr passed_on_;
  bool has_unmet_expectation_ = false;
  std::chrono::steady_clock::time_point next_look_;

  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::vector<std::size_t> ended_;
};

/// Null if the run is skipped.
Warehouse::Lock lock_chain(Run& run, const Chain& chain, const ChainStart& start) {
  try {
    bool has_told = false;
    return run.warehouse.lock(Journal::lock_of(chain.name), [&](const std::string&, const std::string& holder) {
      if (chain.skips_overlap && !run.chain_step) throw Overlap();
      if (is_stopping(run)) throw Interrupted();
      if (!std::exchange(has_told, true))
        run.reporter.note(fmt::format("waiting for {}, which is running {}", holder, chain.name));
    });
  } catch (const Overlap&) {
    for (const JournalWork& work : start.alongside) run.warehouse.use_journal(Warehouse::Journaling::write, work);
    run.reporter.warning(fmt::format("{} is skipped, because a run of it is under way", chain.name));
    return nullptr;
  }
}

/// `choose` gives the run to start or resume, once no other of the chain is under way.
void run_chosen(Run& run, const Chain& chain, const ChainStart& start,
                const std::function<std::optional<RunRecord>(const Journal&)>& choose) {
  const auto began = std::chrono::steady_clock::now();
  std::optional<Crew> own_crew;
  Crew& crew = run.chain_step ? run.chain_step->crew : own_crew.emplace(run);
  // The step that calls is as busy as those that it has called, or waits for.
  const Idle calling(run);

  const Warehouse::Lock lock = lock_chain(run, chain, start);
  if (!lock) return;
  Journal journal(run.warehouse);
  journal.bury(chain.name);
  std::optional<RunRecord> record = choose(journal);
  if (!record) return;

  const std::int64_t number = ChainRun(run, crew, chain, *std::move(record)).run(start);
  if (chain.is_bare) return;
  run.reporter.process_ended({"run", chain.name, 0, seconds_since(began), fmt::format("run {} is green", number)});
}

/// Their values may be secret, so they are not kept. A default must not take the place of one unseen.
void require_parameters(const Run& run, const RunRecord& record) {
  for (const auto word : std::views::split(record.parameters, ' ')) {
    const std::string name(word.begin(), word.end());
    if (run.given_parameters->contains(name)) continue;
    throw ProcessError("run {} of {} was started with `--set {}=...`; give that again to resume it", record.number,
                       record.chain, name);
  }
}

}  // namespace

void run_chain(Run& run, const Chain& chain, const ChainStart& start) {
  run_chosen(run, chain, start, [&](const Journal& journal) -> std::optional<RunRecord> {
    RunRecord record{.chain = chain.name,
                     .trigger = start.trigger,
                     .started = run.clock.now(),
                     .now = run.kernels.now,
                     .today = run.kernels.today,
                     .parameters = fmt::format("{}", fmt::join(std::views::keys(*run.given_parameters), " "))};
    const StepRun* caller = run.chain_step;
    if (!caller) return record;
    record.trigger = "by " + caller->chain().name;
    record.parent = caller->record().run;
    record.caller = caller->call_of(chain);
    const std::optional<RunRecord> earlier = journal.run_called_by(record.parent, record.caller);
    if (!earlier) return record;
    return earlier->status == RunStatus::green ? std::nullopt : earlier;
  });
}

void resume_chain(Run& run, const Chain& chain, const ChainStart& start) {
  run_chosen(run, chain, start, [&](const Journal& journal) -> std::optional<RunRecord> {
    const std::vector<RunRecord> newest = journal.runs(chain.name, 1);
    if (newest.empty()) throw ProcessError("{} has never run, so there is nothing to resume", chain.name);
    if (newest.front().status == RunStatus::red) {
      require_parameters(run, newest.front());
      return newest.front();
    }
    run.reporter.note(
        fmt::format("run {} of {} is green, so there is nothing to resume", newest.front().number, chain.name));
    return std::nullopt;
  });
}

}  // namespace bwchain
