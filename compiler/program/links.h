#pragma once

#include "compiler/program/program.h"

namespace bwchain {

/// For each step of a chain, those that its `after` names, and those whose `after` names it.
struct StepGraph {
  explicit StepGraph(const Chain& chain);

  std::vector<std::vector<std::size_t>> before;
  std::vector<std::vector<std::size_t>> after;
};

}  // namespace bwchain
