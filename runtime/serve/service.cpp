#include "runtime/serve/service.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/source/characters.h"
#include "runtime/chain/journal.h"
#include "runtime/disk/disk_warehouse.h"
#include "runtime/process/chain/timetable.h"
#include "runtime/process/endpoints.h"
#include "runtime/serve/chain_runner.h"
#include "runtime/serve/file_watch.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// How often it looks for signals, and for what other processes have done.
constexpr std::chrono::microseconds tick = 200ms;
constexpr std::int64_t most_resumes = 3;

fs::path folder_of(const Session& session) {
  if (const std::optional<fs::path> folder = session.folder()) return *folder;
  throw ProcessError(
      "`serve` needs a warehouse on disk; name a folder with `warehouse \"dir\"` in the script, or with --warehouse");
}

fs::path glob_of(const Trigger& trigger) { return resolved(trigger.span, trigger.text); }

const Chain* find_chain(const Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.chains, lower_case(name), &Chain::name);
  return found == program.chains.end() ? nullptr : &*found;
}

}  // namespace

/// Only the thread in `run` uses the schedulers, and changes the edition.
class Service::Parts final : Outlook {
 public:
  Parts(const fs::path& script, const SessionOptions& options, Reporter& out)
      : log(out),
        script_watch(script, options, log),
        options_(options),
        edition_(std::make_shared<Edition>(script, options)),
        warehouse_(folder_of(edition_->session), memory_limit()),
        lock_(warehouse_.lock(std::string(server_lock), [&](const std::string&, const std::string& holder) {
          throw ProcessError("{} is serving the warehouse {} already", holder, folder_of(edition_->session).string());
        })) {
    if (const Diagnostics& found = edition_->session.warnings(); !found.empty()) log.note(found.render(false));
    take_up(edition_);
  }

  void run() {
    for (Schedule& schedule : schedules_) attend_to(schedule, [&] { resume_if_cut_off(schedule.chain); });
    while (!is_stopping()) {
      follow_script();
      std::chrono::microseconds pause = tick;
      for (Schedule& schedule : schedules_) {
        attend_to(schedule, [&] { serve(schedule); });
        if (const std::optional<Timestamp> time = schedule.scheduler.wakes_at();
            time && runner_of(schedule.chain).heeds_schedule() && !is_making_room())
          pause = std::min(pause, between(clock_.now(), *time));
      }
      std::unique_lock lock(news_mutex_);
      news_.wait_for(lock, std::max<std::chrono::microseconds>(pause, 1ms),
                     [&] { return std::exchange(has_news_, false); });
    }
    wind_down();
  }

  /// The edition cannot change its stores until the pointer is gone.
  std::shared_ptr<Edition> borrow() {
    std::unique_lock lock(mutex_);
    borrowing_.wait(lock, [&] { return !is_changing_stores_; });
    ++borrowers_;
    return {edition_.get(), [this, kept = edition_](Edition*) {
              const std::scoped_lock returning(mutex_);
              --borrowers_;
              borrowing_.notify_all();
            }};
  }

  std::int64_t start(std::string_view name, bool resumes) {
    const std::shared_ptr<Edition> edition = borrow();
    const Chain* const chain = find_chain(edition->session.program(), name);
    if (!chain) throw ProcessError("there is no chain `{}`", name);
    if (is_under_way(*chain)) throw ProcessError("a run of {} is under way", chain->name);
    const std::vector<RunRecord> newest = Journal(warehouse_).runs(chain->name, 1);
    if (resumes && (newest.empty() || newest.front().status != RunStatus::red))
      throw ProcessError("the newest run of {} is not red, so there is nothing to resume", chain->name);
    std::future<std::int64_t> number = launch(edition, *chain, {resumes ? "" : "by hand", {}, true});
    if (number.valid()) return number.get();
    throw is_stopping() ? ProcessError("the server is stopping")
                        : ProcessError("a run of {} is under way", chain->name);
  }

  ServerLog log;
  ScriptWatch script_watch;

 private:
  struct Schedule {
    const Chain& chain;
    Scheduler scheduler;
    std::string problem;
    std::optional<std::chrono::steady_clock::time_point> skip_told;
  };

  std::string mark(const std::string& name) override { return read_mark(warehouse_, name); }
  std::int64_t event_count(const std::string& event) override { return bwchain::event_count(warehouse_, event); }
  SeenFiles files(const Trigger& trigger) override { return file_watch_.files(glob_of(trigger)); }

  bool is_working_day(const Trigger& trigger, Date date) override {
    bool is_worked = false;
    edition_->session.with_run(log, [&](Run& run) { is_worked = bwchain::is_working_day(run, trigger, date); });
    return is_worked;
  }

  bool is_under_way(const Chain& chain) override {
    return runner_of(chain).is_busy() || warehouse_.is_locked(Journal::lock_of(chain.name));
  }

  bool is_stopping() const {
    return (options_.winds_down && *options_.winds_down) || (options_.interrupted && *options_.interrupted);
  }

  ChainRunner& runner_of(const Chain& chain) {
    const auto wake = [this] {
      const std::scoped_lock lock(news_mutex_);
      has_news_ = true;
      news_.notify_one();
    };
    const std::scoped_lock lock(runners_mutex_);
    return runners_.try_emplace(chain.name, log, chain.name, wake).first->second;
  }

  std::vector<std::string> busy_chains() {
    std::vector<std::string> names;
    const std::scoped_lock lock(runners_mutex_);
    for (const auto& [name, runner] : runners_) {
      if (runner.is_busy()) names.push_back(name);
    }
    return names;
  }

  /// The future is not valid if it is too late.
  std::future<std::int64_t> launch(std::shared_ptr<Edition> edition, const Chain& chain, ChainRunner::Order order) {
    ChainRunner& runner = runner_of(chain);
    const std::scoped_lock lock(runners_mutex_);
    if (runner.is_busy() || is_stopping()) return {};
    return runner.launch(std::move(edition), chain, std::move(order));
  }

  void write(const std::vector<Mark>& marks) {
    if (marks.empty()) return;
    warehouse_.use_journal(Warehouse::Journaling::write, [&](Database& journal) {
      for (const Mark& each : marks) writing(each)(journal);
    });
  }

  /// A failure is told once, and holds up no other chain.
  void attend_to(Schedule& schedule, const std::function<void()>& work) {
    try {
      work();
      schedule.problem.clear();
    } catch (const std::exception& error) {
      if (std::exchange(schedule.problem, error.what()) != error.what())
        log.warning(fmt::format("{}: its schedule is held up: {}", schedule.chain.name, error.what()));
    }
  }

  void resume_if_cut_off(const Chain& chain) {
    const std::vector<RunRecord> newest = Journal(warehouse_).runs(chain.name, 1);
    // A run that another chain has called goes on with its caller.
    if (newest.empty() || !newest.front().is_cut_off || newest.front().parent != 0) return;
    if (newest.front().resumes < most_resumes) return void(launch(edition_, chain, {}));
    log.warning(fmt::format("{} #{}: it stays red, since it was cut off again after {}", chain.name,
                            newest.front().number, counted(newest.front().resumes, "resume")));
  }

  void serve(Schedule& schedule) {
    if (!runner_of(schedule.chain).heeds_schedule() || is_making_room()) return;
    Decision decision = schedule.scheduler.decide(clock_.now());
    if (decision.action == Decision::Action::start)
      return void(launch(edition_, schedule.chain, {std::move(decision.trigger), std::move(decision.marks)}));
    write(decision.marks);
    if (decision.action != Decision::Action::skip) return;
    const std::string line =
        fmt::format("{}: skipped ({}), since a run is under way", schedule.chain.name, decision.trigger);
    const auto now = std::chrono::steady_clock::now();
    if (schedule.skip_told && now - *schedule.skip_told < 1min) return log.detail(line);
    schedule.skip_told = now;
    log.warning(line);
  }

  /// Changes nothing here if it throws.
  void take_up(const std::shared_ptr<Edition>& edition) {
    std::vector<Schedule> schedules;
    std::set<fs::path> globs;
    for (const Chain& chain : edition->session.program().chains) {
      if (!chain.schedule.empty()) schedules.push_back({chain, Scheduler(chain, *this)});
      for (const Trigger& trigger : chain.schedule) {
        if (trigger.kind == Trigger::Kind::file) globs.insert(glob_of(trigger));
      }
    }
    // The first use of a session makes the stores follow it.
    edition->session.with_run(log, [](Run&) {});
    try {
      write(first_marks(edition->session.program(), *this, clock_.now()));
    } catch (const ProcessError& error) {
      log.warning(error.what());
    }
    file_watch_.watch_only(std::move(globs));
    schedules_ = std::move(schedules);
    const std::scoped_lock lock(mutex_);
    edition_ = edition;
  }

  /// Keeps new borrowers out, if that succeeds.
  bool get_stores_alone() {
    if (!busy_chains().empty()) return false;
    std::unique_lock lock(mutex_);
    is_changing_stores_ = true;
    return borrowing_.wait_for(lock, tick, [&] { return borrowers_ == 0; });
  }

  /// Chains that overlap would keep changed stores waiting for ever. A long run must not hold up the others for long.
  bool is_making_room() const {
    return put_off_since_ && (std::chrono::steady_clock::now() - *put_off_since_) % 1min < 10s;
  }

  void follow_script() {
    const std::optional<ScriptWatch::Offer> offer = script_watch.look(*edition_);
    const auto waiting_since = std::exchange(put_off_since_, std::nullopt);
    if (!offer) return;
    try {
      if (offer->changes_stores && !get_stores_alone()) {
        script_watch.put_off();
        put_off_since_ = waiting_since.value_or(std::chrono::steady_clock::now());
      } else if (offer->edition->is_as_saved()) {
        take_up(offer->edition);
        script_watch.taken();
      }
    } catch (const std::exception& error) {
      script_watch.refuse(error.what());
    }
    const std::scoped_lock lock(mutex_);
    is_changing_stores_ = false;
    borrowing_.notify_all();
  }

  void wind_down() {
    if (const std::vector<std::string> busy = busy_chains(); !busy.empty()) {
      log.note(fmt::format("stopping once the running statements of {} have ended; a second signal interrupts them",
                           fmt::join(busy, ", ")));
    }
    while (!busy_chains().empty()) {
      std::unique_lock lock(news_mutex_);
      news_.wait(lock, [&] { return std::exchange(has_news_, false); });
    }
  }

  const SessionOptions options_;
  const Clock clock_{};

  std::mutex mutex_;
  std::condition_variable borrowing_;
  std::shared_ptr<Edition> edition_;
  int borrowers_ = 0;
  bool is_changing_stores_ = false;

  /// For the journal. As a connection of its own, it waits for no commit of a run, and outlasts the editions.
  DiskWarehouse warehouse_;
  const Warehouse::Lock lock_;
  FileWatch file_watch_{log};
  std::vector<Schedule> schedules_;
  std::optional<std::chrono::steady_clock::time_point> put_off_since_;

  std::mutex news_mutex_;
  std::condition_variable news_;
  bool has_news_ = false;

  std::mutex runners_mutex_;
  std::map<std::string, ChainRunner> runners_;
};

Service::Service(const fs::path& script, SessionOptions options, Reporter& log) {
  options.is_server = true;
  parts_ = std::make_unique<Parts>(script, options, log);
}

Service::~Service() = default;

void Service::run() { parts_->run(); }

void Service::with_run(const std::function<void(Run&)>& work) {
  SilentReporter silence;
  parts_->borrow()->session.with_run(silence, work);
}

std::int64_t Service::start(std::string_view chain, bool resumes) { return parts_->start(chain, resumes); }

std::string Service::script_problem() { return parts_->script_watch.problem(); }

Reporter& Service::log() { return parts_->log; }

}  // namespace bwchain
