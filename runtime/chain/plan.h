#pragma once

#include <set>

#include "compiler/program/links.h"

namespace bwchain {

/// Says which steps of a run are due. It runs none, and knows no time.
///
/// A link fires each time that its step ends in the way it names, `or` passes on every firing, and `and` fires once all
/// its parts have. A step runs at its first firing or, with `each`, at every one, a pass at a time, until it fails.
class Plan {
 public:
  /// `passes` says how often each step has succeeded before the run is resumed.
  Plan(const Chain& chain, const std::vector<std::int64_t>& passes);

  /// In the order of their declarations. They count as running until `end`.
  std::vector<std::size_t> take_due();
  void end(std::size_t step, bool has_succeeded);

 private:
  struct Progress {
    std::int64_t passes = 0;
    bool is_running = false;
    bool has_failed = false;
  };

  std::int64_t firings(const Link& link) const;

  const Chain& chain_;
  const StepGraph graph_;
  std::vector<Progress> steps_;
  std::set<std::size_t> to_examine_;
};

}  // namespace bwchain
