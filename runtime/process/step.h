#pragma once

#include <chrono>

#include "compiler/program/program.h"
#include "runtime/process/clock.h"
#include "runtime/process/reporter.h"
#include "runtime/query/evaluator.h"

namespace bwchain {

class Step;
class StepRun;
struct Trial;

/// What the processes of one script, chain or test work with.
struct Run {
  const Program& program;
  Warehouse& warehouse;
  Reporter& reporter;
  KernelEnvironment kernels;
  Clock& clock;
  bool is_test = false;
  std::optional<std::filesystem::path> folder;  ///< Of a warehouse on disk.
  /// A kernel that keeps the rows of a schema which meet a recorded selection, or null.
  std::function<const ir::Function*(const std::string& selection, const Schema& schema)> check_selection;
  std::shared_ptr<const ReadableTable> (*read_virtual)(Step& step, const Object& provider) = nullptr;
  /// Once it is set, a chain starts no further statement, and can be resumed from there.
  const std::atomic<bool>* winds_down = nullptr;
  /// The step of a chain that the processes belong to, if any.
  StepRun* chain_step = nullptr;
  const std::map<std::string, std::string>* given_parameters = nullptr;
  const Trial* trial = nullptr;  ///< Of a test.
};

/// Says once who holds the lock, and stops waiting when the run is interrupted.
Warehouse::Waiting waiting_for_lock(Run& run);

/// Fixes `now()` and `today()`.
void read_clock(Run& run);

/// One process while it runs: one transaction, and one line in the log.
class Step {
 public:
  /// Only the objects in `written` may be changed. `options` are those of its statement.
  Step(Run& run, const Arguments& options, std::vector<const Object*> written);

  bool has(std::string_view option) const { return options_.contains(option); }
  Datum value(std::string_view option) { return evaluator.value(*options_.find(option)->second); }
  bool flag(std::string_view option, bool otherwise = false) {
    return has(option) ? value(option).number != 0 : otherwise;
  }
  std::string_view text(std::string_view option) { return has(option) ? value(option).text() : std::string_view(); }
  std::optional<std::int64_t> number(std::string_view option);

  const Workers& workers() const { return run.kernels.workers; }
  double seconds() const;

  /// Adds a request to the state and gives it its number and times.
  Request& add_request(ObjectState& state, Request request, Transaction& numbers);

  /// Commits, unless the process has been asked to stop, and logs its line. A resumed run goes on after it, unless
  /// `has_more_to_do`.
  void commit(std::string_view process, std::string object, std::size_t rows, std::string summary);
  void log(std::string_view process, std::string object, std::size_t rows, std::string summary);

  Run& run;
  const std::unique_ptr<Transaction> transaction;
  Evaluator evaluator;
  bool has_more_to_do = false;

 private:
  const Arguments& options_;
  Timestamp started_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Runs a process, and puts its name in front of the message if it fails.
void named(std::string_view process, std::string_view object, const std::function<void()>& body);

/// Runs a process that makes requests. If it fails, a red request with no data says so in the object's list.
void recording_failure(Run& run, const Object& object, Request red, const std::function<void()>& process);

}  // namespace bwchain
