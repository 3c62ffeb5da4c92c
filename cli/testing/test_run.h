#pragma once

#include "cli/testing/suite.h"
#include "runtime/process/trial.h"

namespace bwchain::cli {

struct TestResult {
  std::optional<std::string> failure;
  /// What a run would have written to the terminal.
  std::string log;
  std::vector<std::string> warnings;
  std::vector<ProcessLog> processes;
  double seconds = 0;
};

/// Any number of threads may be in here. It throws only `Interrupted`.
TestResult run_test(Session& session, const Test& test, const Command& command, Trial& trial);

/// Calls `work` for the numbers below `count`, on as many threads as the command allows.
void side_by_side(const Command& command, std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace bwchain::cli
