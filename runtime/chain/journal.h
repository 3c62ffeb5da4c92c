#pragma once

#include "runtime/storage/warehouse.h"

namespace bwchain {

/// The journal stores these numbers.
enum class RunStatus : std::uint8_t { waiting, running, green, red, skipped, not_run };
std::string_view format_as(RunStatus status);

struct RunRecord {
  std::int64_t number = 0;  ///< Across the warehouse.
  std::string chain;
  RunStatus status = RunStatus::running;
  std::string trigger;
  std::int64_t parent = 0;  ///< The run whose step has called it.
  std::string caller;       ///< That step, then a blank, and what tells its statement from others.
  Timestamp started = Timestamp::initial;
  Timestamp ended = Timestamp::initial;
  /// What `now()` and `today()` give, also when it is resumed.
  Timestamp now = Timestamp::initial;
  Date today = Date::initial;
  std::int64_t resumes = 0;
  bool is_cut_off = false;  ///< Red because it was stopped or its process died, and not because a step failed.
  std::string message;
  std::string parameters;  ///< The names of those that were given a value, between blanks.
};

/// How many actions of a step's present pass are done, and a hash of their texts.
struct StepPosition {
  std::int64_t done = 0;
  std::uint64_t trail = 0;
};

struct StepRecord {
  std::int64_t run = 0;
  std::string step;
  RunStatus status = RunStatus::waiting;
  Timestamp started = Timestamp::initial;
  Timestamp ended = Timestamp::initial;
  std::int64_t attempts = 0;
  std::int64_t passes = 0;  ///< That have succeeded or were skipped.
  StepPosition position;
  std::string statement;  ///< The one that runs, or has failed.
  std::string message;
};

struct LogLine {
  std::int64_t run = 0;
  std::string step;
  Timestamp time = Timestamp::initial;
  std::string level;  ///< "info", "output", "warning" or "error"
  std::string text;
  std::int64_t number = 0;  ///< Rises within a run.
};

/// The runs of a warehouse's chains. Any thread may use it. A chain keeps its newest 1,000 green and 1,000 red runs.
class Journal {
 public:
  explicit Journal(Warehouse& warehouse) : warehouse_(warehouse) {}

  /// A run holds this lock. One that is running while no one has it has died, and is read as red and cut off.
  static std::string lock_of(std::string_view chain) { return fmt::format("Chain {}", chain); }

  /// The newest first.
  std::vector<RunRecord> runs(std::string_view chain, std::int64_t most) const;
  std::optional<RunRecord> run(std::int64_t number) const;
  std::optional<RunRecord> run_called_by(std::int64_t parent, std::string_view caller) const;
  std::vector<RunRecord> runs_within(std::int64_t parent) const;
  /// In the order of their declarations.
  std::vector<StepRecord> steps(const RunRecord& run) const;
  /// With no `step`, of all steps; with a negative `most`, all lines.
  std::vector<LogLine> log(std::int64_t run, std::int64_t after = 0, std::string_view step = "",
                           std::int64_t most = -1) const;

  // The rest is for the holder of the chain's lock.

  /// Turns the runs that have died red for good.
  void bury(std::string_view chain);
  /// Writes a new or resumed run with all its steps, and gives a new one its number.
  void start(RunRecord& run, std::vector<StepRecord>& steps, std::span<const JournalWork> alongside);
  void end(const RunRecord& run, std::span<const JournalWork> alongside);
  void put(const StepRecord& step);
  void add(const LogLine& line);

  static JournalWork moving(const StepRecord& step, StepPosition position);

  /// What an action of a step's present pass has come to, so that it need not be done again.
  static JournalWork remembering(const StepRecord& step, StepPosition position, std::string value);
  /// Nothing if the actions up to that one are no longer the same.
  std::optional<std::string> recall(const StepRecord& step, StepPosition position) const;

 private:
  std::vector<RunRecord> find_runs(const char* sql, std::string_view text, std::int64_t number) const;
  void read(const JournalWork& work) const;

  Warehouse& warehouse_;
};

}  // namespace bwchain
