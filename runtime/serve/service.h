#pragma once

#include "runtime/session/session.h"

namespace bwchain {

/// Runs the chains of a script by their schedules, and takes up the script when it changes. Any thread may call it.
class Service {
 public:
  /// Throws `ScriptError`, and `ProcessError` if the warehouse is in memory or another service has it. One thread at a
  /// time writes to `log`.
  Service(const std::filesystem::path& script, SessionOptions options, Reporter& log);
  ~Service();

  /// Schedules until `winds_down` or `interrupted` of the options is set, and then waits for the runs under way.
  void run();

  /// On the script as it is now, which stays alive meanwhile. What `work` reports is dropped.
  void with_run(const std::function<void(Run&)>& work);

  /// Starts or resumes a run in the background, and gives its number. Throws `ProcessError` if the chain is unknown or
  /// under way, if there is nothing to resume, and once the service is stopping.
  std::int64_t start(std::string_view chain, bool resumes);

  /// Why the changed script has not been taken up, or empty.
  std::string script_problem();

  /// Puts the time in front of each line. Any thread may use it.
  Reporter& log();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace bwchain
