#pragma once

#include <functional>
#include <optional>

#include "stdlib/primitives/calendar.h"

namespace bwchain {

class RowComparison;
struct Process;
struct Run;

/// How one test is run, where that differs from the session's way, and who watches it.
struct Trial {
  std::optional<unsigned> threads;
  /// For every DTP, whatever it declares. Each package is then a task of its own.
  std::optional<std::size_t> package_size;
  /// What `now()` gives unless the test sets the clock. Once a run has started, it holds what that has taken.
  std::optional<Timestamp> now;

  /// Is told of each expected table, by the thread that has compared it. One that is not met then fails nothing.
  std::function<void(const Process& statement, const RowComparison& rows)> takes_tables;
  /// Is shown the stores of a test that has passed.
  std::function<void(Run& run)> at_end;
};

}  // namespace bwchain
