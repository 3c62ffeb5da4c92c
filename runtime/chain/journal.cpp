#include "runtime/chain/journal.h"

#include "runtime/storage/database.h"

namespace bwchain {
namespace {

using Journaling = Warehouse::Journaling;
using Result = const Database::Row&;

constexpr std::int64_t runs_kept = 1000;
constexpr std::string_view has_died = "its process has died";

constexpr std::int64_t code(auto value) { return static_cast<std::int64_t>(value); }

void make_tables(Database& journal) {
  if (journal.has_table("runs")) return;
  journal.run(
      "CREATE TABLE runs (run INTEGER PRIMARY KEY AUTOINCREMENT, chain TEXT, status INTEGER, trigger TEXT, "
      "parent INTEGER, caller TEXT, started INTEGER, ended INTEGER, now INTEGER, today INTEGER, resumes INTEGER, "
      "is_cut_off INTEGER, message TEXT, parameters TEXT)");
  journal.run("CREATE INDEX runs_of_chain ON runs (chain)");
  journal.run("CREATE INDEX runs_by_status ON runs (chain, status)");
  journal.run("CREATE INDEX runs_of_parent ON runs (parent, caller)");
  journal.run(
      "CREATE TABLE steps (run INTEGER, step TEXT, status INTEGER, started INTEGER, ended INTEGER, attempts INTEGER, "
      "passes INTEGER, done INTEGER, trail INTEGER, statement TEXT, message TEXT, UNIQUE (run, step))");
  journal.run("CREATE TABLE log (run INTEGER, step TEXT, time INTEGER, level TEXT, text TEXT)");
  journal.run("CREATE INDEX log_of_run ON log (run)");
  journal.run(
      "CREATE TABLE memories (run INTEGER, step TEXT, action INTEGER, trail INTEGER, value BLOB, "
      "PRIMARY KEY (run, step, action))");
}

void write_run(Database& journal, RunRecord& run) {
  run.number = journal.number(
      "INSERT OR REPLACE INTO runs VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING run",
      {run.number, run.chain, code(run.status), run.trigger, run.parent, run.caller, code(run.started), code(run.ended),
       code(run.now), code(run.today), run.resumes, code(run.is_cut_off), run.message, run.parameters});
}

void write_step(Database& journal, const StepRecord& step) {
  journal.run(
      "INSERT INTO steps VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET "
      "(status, started, ended, attempts, passes, done, trail, statement, message) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, "
      "?11)",
      {step.run, step.step, code(step.status), code(step.started), code(step.ended), step.attempts, step.passes,
       step.position.done, code(step.position.trail), step.statement, step.message});
}

void forget_old_runs(Database& journal, const RunRecord& newest) {
  const Database::Parameters which{newest.chain, code(newest.status), runs_kept};
  const std::int64_t old =
      journal.number("SELECT run FROM runs WHERE chain = ? AND status = ? ORDER BY run DESC LIMIT 1 OFFSET ?", which);
  for (const char* sql : {"DELETE FROM runs WHERE run = ?", "DELETE FROM steps WHERE run = ?",
                          "DELETE FROM log WHERE run = ?", "DELETE FROM memories WHERE run = ?"})
    journal.run(sql, {old});
}

}  // namespace

std::string_view format_as(RunStatus status) {
  constexpr std::string_view names[] = {"waiting", "running", "green", "red", "skipped", "not_run"};
  return names[std::to_underlying(status)];
}

void Journal::read(const JournalWork& work) const {
  warehouse_.use_journal(Journaling::read, [&](Database& journal) {
    if (journal.has_table("runs")) work(journal);
  });
}

std::vector<RunRecord> Journal::find_runs(const char* sql, std::string_view text, std::int64_t number) const {
  std::vector<RunRecord> runs;
  const auto find = [&](Database& journal) {
    runs.clear();
    journal.run(sql, {text, number}, [&](Result row) {
      runs.push_back({row.number(0), std::string(row.bytes(1)), static_cast<RunStatus>(row.number(2)),
                      std::string(row.bytes(3)), row.number(4), std::string(row.bytes(5)), Timestamp{row.number(6)},
                      Timestamp{row.number(7)}, Timestamp{row.number(8)}, static_cast<Date>(row.number(9)),
                      row.number(10), row.number(11) != 0, std::string(row.bytes(12)), std::string(row.bytes(13))});
    });
  };
  read(find);
  std::map<std::int64_t, std::int64_t> resumes_of_unlocked;
  for (const RunRecord& run : runs) {
    if (run.status == RunStatus::running && !warehouse_.is_locked(lock_of(run.chain)))
      resumes_of_unlocked[run.number] = run.resumes;
  }
  // A run may have ended between the two looks.
  if (!resumes_of_unlocked.empty()) read(find);
  for (RunRecord& run : runs) {
    const auto unlocked = resumes_of_unlocked.find(run.number);
    if (run.status != RunStatus::running || unlocked == resumes_of_unlocked.end() || unlocked->second != run.resumes)
      continue;
    run.status = RunStatus::red;
    run.is_cut_off = true;
    run.message = has_died;
  }
  return runs;
}

std::vector<RunRecord> Journal::runs(std::string_view chain, std::int64_t most) const {
  return find_runs("SELECT * FROM runs WHERE chain = ?1 ORDER BY run DESC LIMIT ?2", chain, most);
}

std::optional<RunRecord> Journal::run(std::int64_t number) const {
  std::vector<RunRecord> found = find_runs("SELECT * FROM runs WHERE run = ?2", "", number);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<RunRecord> Journal::run_called_by(std::int64_t parent, std::string_view caller) const {
  std::vector<RunRecord> found = find_runs("SELECT * FROM runs WHERE caller = ?1 AND parent = ?2", caller, parent);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<RunRecord> Journal::runs_within(std::int64_t parent) const {
  return find_runs("SELECT * FROM runs WHERE parent = ?2 ORDER BY run", "", parent);
}

std::vector<StepRecord> Journal::steps(const RunRecord& run) const {
  std::vector<StepRecord> steps;
  read([&](Database& journal) {
    journal.run("SELECT * FROM steps WHERE run = ? ORDER BY rowid", {run.number}, [&](Result row) {
      steps.push_back({row.number(0),
                       std::string(row.bytes(1)),
                       static_cast<RunStatus>(row.number(2)),
                       Timestamp{row.number(3)},
                       Timestamp{row.number(4)},
                       row.number(5),
                       row.number(6),
                       {row.number(7), static_cast<std::uint64_t>(row.number(8))},
                       std::string(row.bytes(9)),
                       std::string(row.bytes(10))});
    });
  });
  if (run.status == RunStatus::running) return steps;
  for (StepRecord& step : steps) {
    if (step.status == RunStatus::waiting) step.status = RunStatus::not_run;
    if (step.status != RunStatus::running || !run.is_cut_off) continue;
    step.status = RunStatus::red;
    step.message = run.message;
  }
  return steps;
}

std::vector<LogLine> Journal::log(std::int64_t run, std::int64_t after, std::string_view step,
                                  std::int64_t most) const {
  std::vector<LogLine> lines;
  read([&](Database& journal) {
    const char* const sql =
        "SELECT *, rowid FROM log WHERE run = ? AND rowid > ? AND ? IN (step, '') ORDER BY rowid LIMIT ?";
    journal.run(sql, {run, after, step, most}, [&](Result row) {
      lines.push_back({row.number(0), std::string(row.bytes(1)), Timestamp{row.number(2)}, std::string(row.bytes(3)),
                       std::string(row.bytes(4)), row.number(5)});
    });
  });
  return lines;
}

void Journal::bury(std::string_view chain) {
  warehouse_.use_journal(Journaling::write, [&](Database& journal) {
    make_tables(journal);
    journal.run("UPDATE runs SET status = ?, is_cut_off = 1, message = ? WHERE chain = ? AND status = ?",
                {code(RunStatus::red), has_died, chain, code(RunStatus::running)});
  });
}

void Journal::start(RunRecord& run, std::vector<StepRecord>& steps, std::span<const JournalWork> alongside) {
  warehouse_.use_journal(Journaling::write, [&](Database& journal) {
    write_run(journal, run);
    journal.run("DELETE FROM steps WHERE run = ?", {run.number});
    for (StepRecord& step : steps) {
      step.run = run.number;
      write_step(journal, step);
    }
    for (const JournalWork& work : alongside) work(journal);
  });
}

void Journal::end(const RunRecord& run, std::span<const JournalWork> alongside) {
  warehouse_.use_journal(Journaling::write, [&](Database& journal) {
    RunRecord ended = run;
    write_run(journal, ended);
    forget_old_runs(journal, run);
    for (const JournalWork& work : alongside) work(journal);
  });
}

void Journal::put(const StepRecord& step) {
  warehouse_.use_journal(Journaling::write, [&](Database& journal) {
    write_step(journal, step);
    if (step.status == RunStatus::green || step.status == RunStatus::skipped)
      journal.run("DELETE FROM memories WHERE run = ? AND step = ?", {step.run, step.step});
  });
}

void Journal::add(const LogLine& line) {
  warehouse_.use_journal(Journaling::write, [&](Database& journal) {
    journal.run("INSERT INTO log VALUES (?, ?, ?, ?, ?)",
                {line.run, line.step, code(line.time), line.level, line.text});
  });
}

JournalWork Journal::moving(const StepRecord& step, StepPosition position) {
  return [run = step.run, name = step.step, position](Database& journal) {
    journal.run("UPDATE steps SET done = ?, trail = ? WHERE run = ? AND step = ?",
                {position.done, code(position.trail), run, name});
  };
}

JournalWork Journal::remembering(const StepRecord& step, StepPosition position, std::string value) {
  return [run = step.run, name = step.step, position, value = std::move(value)](Database& journal) {
    journal.run("INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?, ?)",
                {run, name, position.done, code(position.trail), Database::Blob{value}});
  };
}

std::optional<std::string> Journal::recall(const StepRecord& step, StepPosition position) const {
  std::optional<std::string> value;
  read([&](Database& journal) {
    journal.run("SELECT value FROM memories WHERE run = ? AND step = ? AND action = ? AND trail = ?",
                {step.run, step.step, position.done, code(position.trail)}, [&](Result row) { value = row.bytes(0); });
  });
  return value;
}

}  // namespace bwchain
